#ifndef TF_MOVE_COLLAPSE_H
#define TF_MOVE_COLLAPSE_H

#include "addr/addr.h"
#include "base/side.h"

/*
 * Finds the modules and resources that move whole, from addresses alone. Count
 * every instance of both sides, note every plain move, and then widen each.
 */
struct collapser;

struct collapser *collapser_new(struct arena *arena);
void collapser_count(struct collapser *c, const struct addr *addr,
		     enum side side);
void collapser_note(struct collapser *c, const struct addr *from,
		    const struct addr *to);

/*
 * Make the ends of a noted move those of the most that moves whole with it.
 * Returns a number from 1 that is the same for all those moves; 0 if it is alone.
 */
size_t collapser_widen(struct collapser *c, struct addr *from, struct addr *to);

#endif
