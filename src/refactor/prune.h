#ifndef TF_REFACTOR_PRUNE_H
#define TF_REFACTOR_PRUNE_H

#include "refactor/refactoring.h"

/*
 * Delete the moved, removed and import blocks that every state has passed, in the roots
 * under the current directory and in the modules that they call. False if there is no such block.
 */
bool prune_as_refactoring(struct arena *arena, const struct config *config,
			  struct refactoring *refactoring, struct error *err);

#endif
