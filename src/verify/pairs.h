#ifndef TF_VERIFY_PAIRS_H
#define TF_VERIFY_PAIRS_H

#include "verify/verification.h"

/*
 * For transfer.c: each workspace of the first root with one of the second, and
 * their states.
 */

struct pair {
	struct trial *trials[2];
	struct party *party; /* of the verification's migration */
};

VEC_TYPE(pairs, struct pair);

/* Refuse a workspace with objects that has no partner. */
int pairs_make(struct verification *v, struct pairs *pairs);

/* Whether the block of that instance goes to the second root. */
bool goes_along(struct verification *v, const struct addr *addr);

/* Whether the state has any such instance. */
bool holds_arrivals(struct verification *v, const struct state *state);

/*
 * Make the party's copies as the old code knows the two states: without what an
 * interrupted run has pushed.
 */
int pair_states_before(struct verification *v, const struct pair *pair);

/*
 * Make the party's copies, which are to be pushed. `edited` is the first root's
 * new code.
 */
int pair_settle(struct verification *v, const struct pair *pair,
		const struct folder *edited);

#endif
