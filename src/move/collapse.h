#ifndef TF_MOVE_COLLAPSE_H
#define TF_MOVE_COLLAPSE_H

#include "addr/addr.h"
#include "base/side.h"

/*
 * Finds the modules and resources that move as a whole, from addresses alone.
 * If t.a[0] and t.a[1] are all of t.a, and become all of t.b with the same
 * keys, then one move from t.a to t.b says it.
 *
 * First call collapser_count() for every instance on both sides, then
 * collapser_note() for every move that may be combined, and then
 * collapser_widen() for each of those.
 */

struct collapser;

struct collapser *collapser_new(struct arena *arena);
void collapser_count(struct collapser *c, const struct addr *addr,
		     enum side side);
void collapser_note(struct collapser *c, const struct addr *from,
		    const struct addr *to);

/*
 * Replace `from` and `to` of a noted move with the largest resource or module
 * that moves whole with it. Return a number from 1 that all the moves of that
 * group share, or 0 if the move stays as it is.
 */
size_t collapser_widen(struct collapser *c, struct addr *from, struct addr *to);

#endif
