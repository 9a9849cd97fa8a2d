#ifndef TF_DIFF_SURVEY_H
#define TF_DIFF_SURVEY_H

#include "diff/diff.h"

/* The comparison of one state or of several, between which objects may have gone. */

/* One state, before and after. Either may be blank. */
struct compared {
	struct str name; /* absent if no state has one */
	const struct state *states[2];
	struct instances
		forgotten; /* old ones that are meant to be gone, in order */
};

/* The objects that began in one state and ended in one, as states of their own. */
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
	/* By origin. First is the route that stays, which has all that came or went. */
	VEC(struct route) routes;
	struct pairing whole; /* of several, it has them joined apart */
	struct known_secrets *secrets;
	size_t records, impure; /* the latter are more than was asked */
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

void survey_write_records(struct buf *out, const struct survey *survey);

#endif
