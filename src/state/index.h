#ifndef TF_STATE_INDEX_H
#define TF_STATE_INDEX_H

#include "state/state.h"

/* The last step in making a state, for read.c and join.c. */

/*
 * Sort the entries and objects of `state` into modules, resources and
 * instances. Fails if two objects have one address.
 */
int state_index(struct arena *arena, struct state *state, struct error *err);

#endif
