#ifndef TF_EMIT_JOBS_H
#define TF_EMIT_JOBS_H

#include "base/map.h"
#include "move/compose.h"
#include "record/read.h"

/*
 * Moves and forgets as seen without a state, for writing them out as steps that
 * Terraform takes one at a time.
 */

/* With no key on either side a record may mean a whole, so it is taken as one. */
struct job {
	struct addr from;
	struct addr final; /* where it is when all have moved */
	struct addr to;	   /* where it goes while `carrier` has yet to move */
	const struct job *carrier; /* a module that it moves within, or NULL */
	struct job *outer;	   /* the nearest module move around `from` */

	struct module_move as_module; /* if it is one, for those inside it */
	const struct change *record;
	size_t position;
};

struct jobs {
	struct arena *arena;
	VEC(struct job); /* in the order of `state list` */
	struct map sources, targets;
	struct buf sign;
};

#define BLOCKS_CANNOT                                                     \
	"moved blocks cannot say this; use -f sh, or tfstate-migrate or " \
	"tfstate-rekey --moves, which makes all moves at once"

struct job_options {
	bool reverse;
	/* start from "planned_from", and leave out data sources */
	bool for_blocks;
};

/* Gather the moves, and refuse those that no format could make. */
int jobs_make(struct arena *arena, const struct changes *changes,
	      struct job_options options, struct jobs *jobs, struct error *err);

/* `a -> b` for a message or, with no `to`, `forgetting a`. */
const char *change_text(struct arena *arena, const struct addr *from,
			const struct addr *to);

/* The job that starts at exactly this address, or that ends there; or NULL. */
struct job *job_leaving(struct jobs *jobs, const struct addr *scope);
struct job *job_entering(struct jobs *jobs, const struct addr *scope,
			 const struct job *carrier);

#endif
