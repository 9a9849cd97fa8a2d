#ifndef TF_MOVE_RELOCATION_H
#define TF_MOVE_RELOCATION_H

#include "state/state.h"

/*
 * The fate of everything in a state: it stays, moves or is forgotten. No two
 * instances have one target, and none changes its mode: move/set.h has seen to that.
 */
struct relocation {
	const struct state *state;
	/* by position; NULL for one that does not move */
	const struct addr **instances;
	const struct module **modules; /* likewise, for those moved whole */
	bool *is_forgotten, *is_module_forgotten;  /* by position */
	const struct substitutions *substitutions; /* of providers; or NULL */
	size_t moved, forgotten, substituted;	   /* how many instances */
	/* What is forgotten is not gone, but stays behind in the original. */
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

static inline struct addr relocated(const struct relocation *relocation,
				    const struct instance *instance)
{
	const struct addr *to = relocation->instances[instance_position(
		relocation->state, instance)];

	return to ? *to : instance_addr(instance);
}

#endif
