#ifndef TF_STATE_JOIN_H
#define TF_STATE_JOIN_H

#include "base/vec.h"
#include "state/state.h"

/*
 * States made of others, which must outlive them and have one watchlist. No text
 * is copied. Instances keep their order among those of the same origin.
 */

VEC_TYPE(states, const struct state *);

/* All the objects at their own addresses, of which none may occur twice. */
struct state state_join(struct arena *arena, const struct states *parts);

/* The same with each state in a module of its own, as in addr/parts.h. */
struct state state_join_apart(struct arena *arena, const struct states *parts);

VEC_TYPE(instances, const struct instance *);

/* Only those instances of `state`, which are given in its order. */
struct state state_excerpt(struct arena *arena, const struct state *state,
			   const struct instances *kept);

#endif
