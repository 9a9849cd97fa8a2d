#ifndef TF_PLAN_CONFIG_MODULE_H
#define TF_PLAN_CONFIG_MODULE_H

#include "plan/config_references.h"

/* The inside of a configuration's module, for the files of plan/ alone. */

/*
 * Variables and outputs are followed for this many steps. Beyond that, the
 * target counts as unknown.
 */
#define MAX_HOPS 24

/* The code of a module, as one call uses it. */
struct config_module {
	struct arena *arena;
	const struct module *path;
	struct config_block *call; /* NULL for the root */
	struct map blocks;	   /* by TYPE.NAME or module.NAME */
	/* The outputs, as the arguments of one block, and the same in order. */
	struct config_block outputs;
	VEC(struct argument *) output_list;
};

struct argument {
	const struct json *expression;
	/*
	 * The resources that the expression leads to, cached for each way in
	 * which the expression that uses this one picks an instance.
	 */
	struct references *reached[CHOICE_TABLE + 1];
};

/*
 * The block KIND.NAME, where KIND is a type or "module"; NULL if there is none.
 */
struct config_block *config_block_in(const struct config_module *module,
				     struct str kind, struct str name);

#endif
