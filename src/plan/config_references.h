#ifndef TF_PLAN_CONFIG_REFERENCES_H
#define TF_PLAN_CONFIG_REFERENCES_H

#include "plan/configuration.h"

/* How an expression picks an instance of what it refers to. */
enum choice {
	CHOICE_NONE,	 /* it takes them all, or does not show how */
	CHOICE_LITERAL,	 /* t.a["x"] */
	CHOICE_EACH_KEY, /* t.a[each.key] */
	CHOICE_INDEX,	 /* t.a[count.index], perhaps with arithmetic */
	CHOICE_VALUE,	 /* t.a[each.value.server] */
	CHOICE_TABLE,	 /* t.a[local.next[each.key]] */
};

struct reference {
	const struct config_block
		*target; /* NULL if a local or data source hides it */
	enum choice choice;
	struct key literal;
};

VEC_TYPE(references, struct reference);

/*
 * The resources that an argument leads to, through variables and outputs. A NULL
 * block has no arguments.
 */
const struct references *config_references(struct config_block *block,
					   struct str argument);

#endif
