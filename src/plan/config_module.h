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
	struct config_block *call;	       /* NULL for the root */
	struct map blocks;		       /* by TYPE.NAME or module.NAME */
	VEC(struct config_block *) block_list; /* the same, in order */
	/* The outputs, as the arguments of one block, and the same in order. */
	struct config_block outputs;
	VEC(struct argument *) output_list;
};

struct argument {
	struct str name;
	struct config_block *block; /* that it is written in */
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

/* In raw_ref.c. */

/*
 * The "references" of an expression in a plan's configuration. For
 * aws_subnet.a[count.index].id a plan shows only ["aws_subnet.a",
 * "count.index"].
 */

/* One reference as the plan spells it, such as module.db["a"].id. */
struct raw_ref {
	/* The text, and its first three names: module, db and id. */
	struct str text, parts[3];
	/* Its first literal key, ["a"], if it has one. */
	struct key key;
	/* The index in `parts` of the name before that key. */
	size_t keyed_part;
};

VEC_TYPE(raw_refs, struct raw_ref);

/* Add the references of an expression, or of nested blocks, in order. */
void gather_refs(struct arena *arena, const struct json *expression,
		 struct raw_refs *found);

/* Whether the first name of `ref` is `word`; false if `ref` is NULL. */
bool ref_starts(const struct raw_ref *ref, const char *word);

#endif
