#ifndef TF_VERIFY_WIDEST_H
#define TF_VERIFY_WIDEST_H

#include "verify/verification.h"

/*
 * Add the moved blocks for the moves of one state: one for a resource or module that moves
 * whole, and inside the module whose code was renamed, so that all its callers get it.
 */
void add_widest_blocks(struct arena *arena, const struct folder *root,
		       const struct trial *trial, struct placed_moves *blocks);

#endif
