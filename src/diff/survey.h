#ifndef TF_DIFF_SURVEY_H
#define TF_DIFF_SURVEY_H

#include "diff/diff.h"

/*
 * A survey is the diff of one state or of several, between which objects may
 * have been transferred.
 */

/* One state, before and after. Either may be blank. */
struct compared {
	/* Absent if the states have no names. */
	struct str name;
	const struct state *states[2];
	/* The old instances that are meant to be gone, in the state's order. */
	struct instances forgotten;
};

/*
 * The instances that began in one state and ended in one state, which may be
 * the same. `pairing` is between excerpts of the two that have only these
 * instances.
 */
struct route {
	const struct compared *ends[2];
	struct pairing pairing;
	struct diff diff;
};

struct survey_options {
	const struct substitutions *substitutions; /* or NULL */
	bool values, collapse, retypes;
};

struct survey {
	const struct compared *compared;
	size_t count;
	/*
	 * Sorted by source state. The first route of each source is the one
	 * back to itself, which also has the instances that were added or
	 * removed.
	 */
	VEC(struct route) routes;
	/*
	 * The pairing of all instances. Several states are joined for it, each
	 * as a module of its own: see state_join_apart().
	 */
	struct pairing whole;
	struct known_secrets *secrets;
	/*
	 * How many records there are, and how many of those are neither a pure
	 * move nor a forget that was asked for.
	 */
	size_t records, impure;
};

static inline bool is_transfer_route(const struct route *route)
{
	return route->ends[BEFORE] != route->ends[AFTER];
}

/* The states must have been read with pairing_watch(). */
struct survey survey_make(struct arena *arena, const struct compared *compared,
			  size_t count, struct survey_options options);

/* Refuse an object that is in two of the new states. */
int survey_check_duplicates(const struct survey *survey, struct error *err);

/* Append the records, as JSON Lines. In report.c. */
void survey_write_records(struct buf *out, const struct survey *survey);

#endif
