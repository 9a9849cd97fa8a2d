#ifndef TF_REFACTOR_BORDER_BORDER_H
#define TF_REFACTOR_BORDER_BORDER_H

#include "check/allow.h"
#include "refactor/editor.h"

/*
 * Moves blocks from one module to another, or from one root to another.
 * crossing.h explains how.
 */

/* One block that the user asked to move. */
struct block_move {
	/*
	 * Its spelling in the module that it is in now. This is kept up to
	 * date.
	 */
	const char *spelling;
	struct str name; /* its name at the destination */
};

VEC_TYPE(block_moves, struct block_move);

/*
 * Move the blocks from the module `from` to the module `to`, one call at a
 * time: outward to the module that contains both, and then inward. Both paths
 * start at the first root. A missing module is created in modules/NAME, or the
 * last one in `directory` if that is not NULL.
 */
int blocks_change_module(struct editor *e, struct block_moves *moves,
			 const struct module *from, const struct module *to,
			 const char *directory);

/* Replace a call by its module's code, and add the moved blocks. */
int module_dissolve(struct editor *e, const struct declaration *call);

/*
 * Move the blocks from the source root of the transfer to its destination.
 * `allowances` says which outputs may leave although a third root may read
 * them.
 */
int blocks_change_root(struct editor *e, const struct declarations *blocks,
		       const struct transfer *transfer,
		       const struct allowances *allowances);

#endif
