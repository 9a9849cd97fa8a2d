#ifndef TF_PLAN_CONFIGURATION_H
#define TF_PLAN_CONFIGURATION_H

#include "base/map.h"
#include "base/vec.h"
#include "plan/plan.h"

/*
 * The new configuration, as the "configuration" member of a plan shows it. For
 * each argument of each block, that is only the names that the argument refers
 * to, in order. Locals are never shown.
 */

/*
 * A managed resource or a module call. The outputs of a module also make one
 * block, with an argument for each output.
 */
struct config_block {
	/* The module that the block is in. */
	struct config_module *module;
	/* For a resource: its address, without keys. */
	struct addr addr;
	/* For a module call: the module that it calls. */
	struct config_module *called;
	/* The for_each or count expression; NULL if the block has neither. */
	const struct json *repetition;
	bool has_for_each;
	/* A struct argument for each name. */
	struct map arguments;
	/* The plan lists the block's arguments, so a missing one is not set. */
	bool lists_arguments;
	void *notes; /* NULL; for the caller's own use */
};

/* The root module of the plan's configuration, which may be empty. */
struct config_module *configuration_read(struct arena *arena,
					 const struct plan *plan);

VEC_TYPE(config_blocks, const struct config_block *);

/*
 * Add the resources that have exactly one instance: those with no count or
 * for_each, on themselves or on a call around them.
 */
void config_add_singles(const struct config_module *module,
			struct config_blocks *singles);

/*
 * The resource, or module call, that `addr` comes from; NULL if there is none.
 */
struct config_block *config_find(struct config_module *root,
				 const struct addr *addr);
/* The block that stands for the outputs of `module`. */
struct config_block *config_outputs(struct config_module *module);

/*
 * The name of an argument that stands for all the provisioners of a block.
 * Terraform reserves the name, so no real argument has it.
 */
#define PROVISIONERS STR("provisioner")

/* Whether the block sets that argument; false if `block` is NULL. */
bool config_sets(const struct config_block *block, struct str argument);

/*
 * In config_source.c: a hash of the references that a block's count or for_each
 * comes from, after following variables, outputs and other blocks. It is 0 if
 * the plan shows none, or if `block` is NULL.
 */
uint64_t config_source(const struct config_block *block);

#endif
