#ifndef TF_EMIT_ORDER_H
#define TF_EMIT_ORDER_H

#include "emit/jobs.h"

/*
 * Turns moves that happen all at once into steps that Terraform can take one at
 * a time: `terraform state mv` commands, or moved blocks.
 */

/* One `terraform state mv` or one moved block; or the same for a forget. */
struct single_move {
	struct addr from, to;
	const struct change *record;
	/* Set for a forget whose `from` a removed block can name as it is. */
	bool is_plain_removal;
};

struct single_moves {
	VEC(struct single_move);
	VEC(const struct change *) arrivals; /* for import blocks */
	struct str from_state, to_state; /* if the commands go between two */
};

/*
 * Order the moves so that each target is free when its turn comes. A cycle,
 * such as a swap, goes through a temporary address.
 */
int order_for_commands(struct jobs *jobs, struct single_moves *moves,
		       struct error *err);

/*
 * The moves as blocks. Refuses those that Terraform would read differently, as
 * it would chain t.a -> t.b and t.b -> t.c.
 */
int order_for_blocks(struct jobs *jobs, struct single_moves *moves,
		     struct error *err);

/*
 * jobs_make() and then order_for_blocks(). Where a record says that its
 * instance goes with its module, one block moves that module if that is
 * possible. Otherwise each instance gets a block.
 */
int order_as_blocks(struct arena *arena, const struct changes *changes,
		    bool reverse, struct single_moves *moves,
		    struct error *err);

#endif
