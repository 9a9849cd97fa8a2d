#ifndef TF_CHECK_SLID_H
#define TF_CHECK_SLID_H

#include "check/effects.h"

/*
 * When an item leaves or joins the middle of a count's list, the later instances each
 * take over the values of a neighbour. Give one effect of each list that has slid so:
 * it grows or shrinks, and an instance gets some value that another one gives up.
 * With `also_reordered`, its length need not change.
 */
VEC_TYPE(slid_lists, const struct effect *);

struct slid_lists find_slid(struct arena *arena, const struct effects *effects,
			    bool also_reordered);

#endif
