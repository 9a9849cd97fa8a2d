#ifndef TF_STATE_JOIN_H
#define TF_STATE_JOIN_H

#include "base/vec.h"
#include "state/state.h"

/*
 * States that are views of other states. No text is copied, so the originals
 * must outlive the view. They must all have been read with the same watchlist.
 * Instances from one original keep their order.
 */

VEC_TYPE(states, const struct state *);

/* All the objects of `parts`, at their own addresses. No address may repeat. */
struct state state_join(struct arena *arena, const struct states *parts);

/*
 * The same, but each state goes into a module of its own (addr/parts.h), so
 * that addresses cannot collide.
 */
struct state state_join_apart(struct arena *arena, const struct states *parts);

VEC_TYPE(instances, const struct instance *);

/* A view without the instances in `gone`. */
const struct state *state_without(struct arena *arena,
				  const struct state *state,
				  const struct instances *gone);

#endif
