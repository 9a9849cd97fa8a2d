#ifndef TF_REFACTOR_OLDER_H
#define TF_REFACTOR_OLDER_H

#include "refactor/refactoring.h"

/*
 * The moved, removed and import blocks that are in the code before an edit.
 * They are called older blocks, as against the ones that the edit adds.
 */

struct older {
	const struct hcl *node;
	/*
	 * Relative to the block's module. NULL if the block lacks the argument,
	 * or if it is not a plain address.
	 */
	const struct addr *from, *to;
};

VEC_TYPE(olders, struct older);

struct olders older_blocks(struct arena *arena, const struct folder *folder);

/*
 * Refuse a move to an address that is the `from` of an older block, since
 * Terraform would apply that block to the moved object too.
 */
int check_older_blocks(struct arena *arena, const struct config *config,
		       const struct placed_moves *moves, struct error *err);

/*
 * Terraform rejects two blocks with one `to`. So if a module's older block moves
 * x.a to x.b, a new block takes an object to module.m.x.a, and the older one
 * takes it on to module.m.x.b. Return that earlier address, or else `to`.
 * `by_module` is a cache, which starts empty.
 */
const struct addr *free_target(struct map *by_module, const struct folder *root,
			       const struct addr *to);

/* The moved blocks of a root and of its modules. */
struct redirects older_moves(struct arena *arena, const struct config *config,
			     const struct folder *root);

#endif
