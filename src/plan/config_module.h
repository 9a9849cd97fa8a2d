#ifndef TF_PLAN_CONFIG_MODULE_H
#define TF_PLAN_CONFIG_MODULE_H

#include "plan/config_references.h"

/* The inside of a configuration's module, for the files of plan/ alone. */

/* Variables and outputs are followed this far; past it, the target is hidden. */
#define MAX_HOPS 24

struct config_module {
	struct arena *arena;
	const struct module *path;
	struct config_block *call; /* NULL for the root */
	struct map blocks;	   /* by TYPE.NAME or module.NAME */
	struct config_block outputs;
	VEC(struct argument *) output_list;
};

struct argument {
	const struct json *expression;
	/* Where it leads, for each way in which its user chooses. */
	struct references *reached[CHOICE_TABLE + 1];
};

/* The block KIND.NAME, where KIND is a type or "module"; NULL if there is none. */
struct config_block *config_block_in(const struct config_module *module,
				     struct str kind, struct str name);

#endif
