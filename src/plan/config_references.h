#ifndef TF_PLAN_CONFIG_REFERENCES_H
#define TF_PLAN_CONFIG_REFERENCES_H

#include "plan/configuration.h"

/* Finds the resources that an argument of the new configuration refers to. */

/* How an expression picks an instance of the resource that it refers to. */
enum choice {
	CHOICE_NONE,	 /* it takes them all, or does not show how */
	CHOICE_LITERAL,	 /* t.a["x"] */
	CHOICE_EACH_KEY, /* t.a[each.key] */
	CHOICE_INDEX,	 /* t.a[count.index], perhaps with arithmetic */
	CHOICE_VALUE,	 /* t.a[each.value.server] */
	CHOICE_TABLE,	 /* t.a[local.next[each.key]] */
};

/* A resource that an argument leads to, and how an instance of it is picked. */
struct reference {
	/* NULL if the target is unknown, as behind a local or a data source. */
	const struct config_block *target;
	enum choice choice;
	/* The key, for CHOICE_LITERAL. */
	struct key literal;
};

VEC_TYPE(references, struct reference);

/*
 * The resources that an argument leads to, through variables and outputs. A
 * NULL block has no arguments.
 */
const struct references *config_references(struct config_block *block,
					   struct str argument);

#endif
