#ifndef TF_MATCH_SEARCH_H
#define TF_MATCH_SEARCH_H

#include "match/pair.h"

/*
 * How the guards look around a pair, without growing with the square of a plan. A search
 * that would be made for each member of a block is made once. Any other takes a few
 * steps of its own, then some from a reserve that all share, and then is cut short.
 * The doubt may lie in what was left, so that never counts as having found none.
 */

void search_start(struct matcher *m);
bool search_was_cut_short(const struct matcher *m);

/* Count one step; false if there is none left. */
bool search_step(struct matcher *m);

/* The condition of a loop that searches: whether it may go on to item `i` of `count`. */
static inline bool in_reach(struct matcher *m, size_t i, size_t count)
{
	return i < count && search_step(m);
}

/* Whether `test` holds of a new object in the stock beside the pair's, or of that one. */
bool some_free(const struct pair *pair,
	       bool (*test)(const struct pair *pair, struct node *other));

/* Whether `test` holds of an unpaired object that it held, and what it will hold instead. */
bool some_held(const struct pair *pair, pair_test *test);

/* Likewise of an unpaired object that held it, and what will hold it instead. */
bool some_holder(const struct pair *pair, pair_test *test);

/*
 * The answer of `test`, which is kept until something is decided, and may take the
 * steps of all that share it. It must depend only on the stock, and on the pair's
 * two blocks or its paired module.
 */
bool once_for_blocks(const struct pair *pair, pair_test *test);
bool once_for_module(const struct pair *pair, pair_test *test);

#endif
