#ifndef TF_VALUE_NAMING_H
#define TF_VALUE_NAMING_H

#include "base/str.h"

#define NAMING_RANKS 4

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
