#ifndef TF_REFACTOR_PRUNE_H
#define TF_REFACTOR_PRUNE_H

#include "refactor/refactoring.h"

/*
 * tfrekey prune: delete the moved, removed and import blocks that no state
 * needs any more, in the roots under the current directory and in the modules
 * that they call. False if that code has no such block at all.
 */
bool prune_as_refactoring(struct arena *arena, const struct config *config,
			  struct refactoring *refactoring, struct error *err);

#endif
