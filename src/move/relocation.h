#ifndef TF_MOVE_RELOCATION_H
#define TF_MOVE_RELOCATION_H

#include "state/state.h"

/*
 * A relocation says what happens to everything in a state: it stays, moves or
 * is forgotten. moves_settle() of move/set.h makes one, and ensures that no two
 * instances have one target and that none changes its mode.
 */

/* The arrays are indexed like state->instances and state->modules. */
struct relocation {
	const struct state *state;
	/* The new address of each instance; NULL if it does not move. */
	const struct addr **instances;
	/* The same for module instances that move as a whole. */
	const struct module **modules;
	bool *is_forgotten, *is_module_forgotten;
	/* From --replace-provider; or NULL. */
	const struct substitutions *substitutions;
	size_t moved, forgotten, substituted; /* how many instances */
	/* This is for an extract: what is forgotten stays in the original. */
	bool is_extract;
};

static inline bool relocation_changes(const struct relocation *relocation)
{
	return relocation->moved || relocation->forgotten ||
	       relocation->substituted;
}

static inline bool is_forgotten(const struct relocation *relocation,
				const struct instance *instance)
{
	return relocation
		->is_forgotten[instance_position(relocation->state, instance)];
}

/* The instance's new address, or its old one if it does not move. */
static inline struct addr relocated(const struct relocation *relocation,
				    const struct instance *instance)
{
	const struct addr *to = relocation->instances[instance_position(
		relocation->state, instance)];

	return to ? *to : instance_addr(instance);
}

#endif
