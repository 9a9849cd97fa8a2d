#ifndef TF_EMIT_ORDER_H
#define TF_EMIT_ORDER_H

#include "emit/jobs.h"

/* One `terraform state mv` or one moved block; or the same for a forget. */
struct single_move {
	struct addr from, to;
	const struct change *record;
	bool is_plain_removal; /* a removed block can name `from` */
};

struct single_moves {
	VEC(struct single_move);
	VEC(const struct change *) arrivals; /* for import blocks */
	struct str from_state, to_state; /* if the commands go between two */
};

/*
 * Order the jobs so that each target is free, going through spares if need be.
 */
int order_for_commands(struct jobs *jobs, struct single_moves *moves,
		       struct error *err);

/* The jobs as blocks, or a refusal if Terraform would read those otherwise. */
int order_for_blocks(struct jobs *jobs, struct single_moves *moves,
		     struct error *err);

/* Both steps, from records to blocks. A module goes whole if a record says so. */
int order_as_blocks(struct arena *arena, const struct changes *changes,
		    bool reverse, struct single_moves *moves,
		    struct error *err);

#endif
