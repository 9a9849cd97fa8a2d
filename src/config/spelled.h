#ifndef TF_CONFIG_SPELLED_H
#define TF_CONFIG_SPELLED_H

#include "config/follow.h"
#include "json/tree.h"

/*
 * Values that the code writes out: a literal, found through locals, variables and
 * members. Nothing is computed here. A probe gives the values that this cannot.
 */

struct spelled {
	const struct hcl *node; /* where the references end */
	struct scope scope;	/* of that */
	bool varies;		/* a variable was followed */
	bool is_guess; /* one of a root, which -var or the environment may set otherwise */
};

struct spelled spelled_find(struct arena *scratch, struct scope scope,
			    const struct hcl *node);

/* The value, with null for each part that is computed; NULL if the whole is. This updates the flags. */
const struct json *spelled_value(struct arena *arena, struct spelled *spelled);

#endif
