#ifndef TF_CHECK_SLID_H
#define TF_CHECK_SLID_H

#include "check/effects.h"

/*
 * Finds lists that have "slid". When an item leaves or joins the middle of the
 * list behind a count, each later instance takes over a neighbour's values.
 */

VEC_TYPE(slid_lists, const struct effect *);

/*
 * Return one effect for each list that has slid: the list grows or shrinks, and
 * an instance gains a value that another loses. With `also_reordered`, the
 * length need not change.
 */
struct slid_lists find_slid(struct arena *arena, const struct effects *effects,
			    bool also_reordered);

#endif
