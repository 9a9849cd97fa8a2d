#ifndef TF_REFACTOR_OLDER_H
#define TF_REFACTOR_OLDER_H

#include "refactor/refactoring.h"

/* The moved, removed and import blocks that the code has already. */

struct older {
	const struct hcl *node;
	/* As its module writes them; NULL where the block has none, or one that is computed. */
	const struct addr *from, *to;
};

VEC_TYPE(olders, struct older);

struct olders older_blocks(struct arena *arena, const struct folder *folder);

/* Refuse a move to where an older block takes objects from, since Terraform would then take ours too. */
int check_older_blocks(struct arena *arena, const struct config *config,
		       const struct placed_moves *moves, struct error *err);

/* The moved blocks of a root and of its modules. */
struct redirects older_moves(struct arena *arena, const struct config *config,
			     const struct folder *root);

#endif
