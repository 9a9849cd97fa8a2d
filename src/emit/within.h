#ifndef TF_EMIT_WITHIN_H
#define TF_EMIT_WITHIN_H

#include "addr/selector.h"
#include "record/read.h"

/* tfmoves-emit --within: blocks for a file inside a module. */

/*
 * Make the records relative to the module instances that `module` selects. A
 * block in a module's code acts in all its instances, so refuse a move that
 * leaves its instance, or that only some instances make.
 */
int changes_within(struct arena *arena, struct changes *changes,
		   const struct selector *module, struct error *err);

#endif
