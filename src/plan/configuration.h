#ifndef TF_PLAN_CONFIGURATION_H
#define TF_PLAN_CONFIGURATION_H

#include "base/map.h"
#include "base/vec.h"
#include "plan/plan.h"

/*
 * What a plan shows of the new configuration: for each argument of each block,
 * only the names that it refers to, in order. Locals are never shown.
 */

/* A managed resource or a module call; or a module's outputs, as arguments. */
struct config_block {
	struct config_module *module; /* that it is in */
	struct addr addr;	      /* of a resource, without keys */
	struct config_module *called;
	const struct json
		*repetition; /* its count or for_each, if that refers to any */

	struct map arguments;
	bool is_told; /* whether a missing argument is really not set */
};

/* The root module of the plan's configuration, which may be empty. */
struct config_module *configuration_read(struct arena *arena,
					 const struct plan *plan);

/* The resource, or module call, that `addr` comes from; NULL if there is none. */
struct config_block *config_find(struct config_module *root,
				 const struct addr *addr);
struct config_block *config_outputs(struct config_module *module);

/* A block's provisioners stand as one argument, under a name that none may have. */
#define PROVISIONERS STR("provisioner")

/* A NULL block has no arguments. */
bool config_sets(const struct config_block *block, struct str argument);

#endif
