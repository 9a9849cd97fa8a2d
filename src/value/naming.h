#ifndef TF_VALUE_NAMING_H
#define TF_VALUE_NAMING_H

#include "base/str.h"

/* Take the last word off a name in snake, kebab, dotted or camel case. */
struct str take_last_word(struct str *name);

/* Whether a flat name, such as `tags.%`, holds only the size of a container. */
bool is_flat_size(struct str name);

#define NAMING_RANKS 4

/* No name lies further inside an object than a path of this length leads. */
#define MAX_NAMING_PATH_BYTES 100

/*
 * How surely the attribute at a printed `path` holds the name of the object
 * itself: 0 is the surest, and NAMING_RANKS means that it does not. Only the
 * words of the type count, so no provider is known here.
 */
unsigned naming_rank(struct str resource_type, struct str path);

/*
 * Whether a value looks made by a machine: an ARN, a time, a long hex number.
 */
bool looks_generated(struct str value);

#endif
