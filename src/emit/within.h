#ifndef TF_EMIT_WITHIN_H
#define TF_EMIT_WITHIN_H

#include "addr/selector.h"
#include "record/read.h"

/*
 * Make the records relative to the module instances that `module` selects,
 * for a file inside that module. Such a file acts in all of them, so refuse a
 * move that leaves its instance, or that only some instances make.
 */
int changes_within(struct arena *arena, struct changes *changes,
		   const struct selector *module, struct error *err);

#endif
