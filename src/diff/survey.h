#ifndef TF_DIFF_SURVEY_H
#define TF_DIFF_SURVEY_H

#include "diff/content.h"
#include "diff/pairing.h"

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

/* One instance, before and after. It lacks one end if it came or went. */
struct instance_pair {
	const struct instance *before, *after;
	const void *identical; /* as in `struct pairing` */
};

VEC_TYPE(instance_pairs, struct instance_pair);

/*
 * What became of one instance, or of the state itself: one record of the
 * output.
 */
struct delta {
	/*
	 * `from` is NULL for an added instance, `to` for a removed one, and
	 * both for the state itself.
	 */
	const struct instance *from, *to;
	struct addr from_addr, to_addr;
	const struct difference *changed;
	size_t changed_count;
	/* One of the changes is the provider, as --replace-provider asked. */
	bool is_substituted;
	/* The addresses are those of an entire resource or module. */
	bool is_collapsed;
	/* It has no `to` because it was meant to be forgotten. */
	bool is_forgotten;
};

struct diff {
	/* The forgotten and then the rest, in the order of `state list`. */
	VEC(struct delta) deltas;
};

/*
 * The instances that began in one state and ended in one state, which may be
 * the same.
 */
struct route {
	const struct compared *ends[2];
	/* In the order of the old state, and then the added instances. */
	struct instance_pairs pairs;
	struct diff diff;
};

struct survey_options {
	const struct substitutions *substitutions; /* or NULL */
	bool values, collapse, retypes;
};

struct survey {
	const struct compared *compared;
	size_t count;
	struct survey_options options;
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

/* Fill in the route's diff, and count its records. In diff.c. */
void route_compare(struct arena *arena, struct survey *survey,
		   struct route *route);

/* Append the records, as JSON Lines. In report.c. */
void survey_write_records(struct buf *out, const struct survey *survey);

#endif
