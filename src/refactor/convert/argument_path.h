/*
 * The reverse of argument.h: from an expression to the attribute of the state
 * that holds its value.
 */
#ifndef TF_REFACTOR_CONVERT_ARGUMENT_PATH_H
#define TF_REFACTOR_CONVERT_ARGUMENT_PATH_H

#include "refactor/convert/census.h"

/*
 * The path for --by, if `node` is the whole value of an argument; or NULL.
 * `field`, if present, is added to it.
 */
const char *argument_path(struct arena *arena, const struct census *census,
			  const struct counting *counting,
			  const struct hcl *node, struct str field);

/*
 * The path of an argument that names the object and is made from count.index;
 * or NULL.
 */
const char *naming_argument(struct arena *arena, const struct census *census,
			    const struct counting *counting);

#endif
