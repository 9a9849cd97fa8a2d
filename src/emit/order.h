#ifndef TF_EMIT_ORDER_H
#define TF_EMIT_ORDER_H

#include "addr/selector.h"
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
int order_as_commands(struct arena *arena, const struct changes *changes,
		      bool reverse, struct single_moves *moves,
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

/*
 * In transfers.c. Writing transfers: as import blocks in the destination, or as
 * a multi_state migration for tfmigrate.
 */

/* Swap the source and the destination of each transfer. */
void transfers_reverse(struct changes *changes);

/*
 * Add to `moves` each object that `changes` brings in from another state.
 * Refuses one that no import block can import, and warns of what an import
 * loses.
 */
int arrivals_add(struct arena *arena, const struct changes *changes,
		 struct single_moves *moves, struct error *err);

/*
 * Order the transfers as commands from one state to one other. Refuses moves,
 * forgets, and transfers between any other states.
 */
int order_for_two_states(struct arena *arena, const struct changes *changes,
			 struct single_moves *moves, struct error *err);

/* In within.c. tfmoves-emit --within: blocks for a file inside a module. */

/*
 * Make the records relative to the module instances that `module` selects. A
 * block in a module's code acts in all its instances, so refuse a move that
 * leaves its instance, or that only some instances make.
 */
int changes_within(struct arena *arena, struct changes *changes,
		   const struct selector *module, struct error *err);

#endif
