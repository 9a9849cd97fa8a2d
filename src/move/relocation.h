#ifndef TF_MOVE_RELOCATION_H
#define TF_MOVE_RELOCATION_H

#include "state/state.h"

/*
 * Where everything in a state goes. No two instances have one target, and none
 * changes its type or mode: move/set.h has seen to that.
 */
struct relocation {
	const struct state *state;
	/* by position; NULL for one that stays */
	const struct addr **instances;
	const struct module **modules; /* likewise, for those moved whole */
	size_t moved;		       /* how many instances */
};

static inline struct addr relocated(const struct relocation *relocation,
				    const struct instance *instance)
{
	const struct addr *to = relocation->instances[instance_position(
		relocation->state, instance)];

	return to ? *to : instance_addr(instance);
}

#endif
