#ifndef TF_REFACTOR_REFACTORING_H
#define TF_REFACTOR_REFACTORING_H

#include "edit/edit.h"
#include "move/redirect.h"
#include "move/relocation.h"
#include "record/read.h"
#include "terraform/backend.h"
#include "terraform/probe.h"

/*
 * An edit of the code, as the steps of tfrekey see it. It works in memory, and starts
 * no process: what it must know of values, it gets from states and from probes.
 */

/* A moved block, with addresses as its module would write them. */
struct placed_move {
	const struct folder
		*module; /* NULL for the root whose state it came from */
	struct change move;
};

VEC_TYPE(placed_moves, struct placed_move);

/* A data source is read anew. */
static inline bool needs_block(const struct change *move)
{
	return move->from->mode == MODE_MANAGED ||
	       move->from->mode == MODE_MODULE;
}

/* What is known of one workspace of a root. */
struct evidence {
	const struct root *root;
	const struct state *state; /* with any older moved blocks applied */
	struct readings readings;
	struct strings variable_files; /* that its plan reads, in order */
};

/* One of the two roots of `mv --into`. */
struct transfer_end {
	const struct root *root;
	struct backend backend;
	/* The one that is meant; NULL if each goes with the other root's of its name. */
	const char *workspace;
};

/* Blocks that go from the first root to the second, and take their objects along. */
struct transfer {
	struct transfer_end ends[2];
	struct map blocks; /* the resources and calls, by their spellings */
	struct redirects
		older; /* the first root's moved blocks, which may not be applied yet */

	bool has_workspaces; /* another than default is among those that move */
};

/* The functions are called in this order. Only `touch` and `edit` must be set. */
struct refactoring {
	void *context;
	/* Add some edit to each file whose change reaches a root. It is not saved. */
	void (*touch)(void *context, struct edits *edits);
	/* Called for each workspace with its state as it was pulled, or with NULL if that was not. */
	void (*survey)(void *context, const struct root *root,
		       const struct state *state);
	/* Called for each workspace with objects. `evidence` stays where it is until the end. */
	void (*learn)(void *context, const struct evidence *evidence);
	/* Add the edits of the code, and the moved blocks that are true in every state. */
	int (*edit)(void *context, struct edits *edits,
		    struct placed_moves *blocks);
	/* For other moves than those: settle all of one state, and add the blocks that it needs. */
	int (*move)(void *context, const struct evidence *evidence,
		    struct relocation *relocation, struct placed_moves *blocks);
	/* And give the arguments with which tfstate-migrate makes them in a root, later. */
	const char *(*rules)(void *context, const struct root *root);

	struct transfer *transfer; /* NULL unless objects go to another state */
	struct probes probes;
	bool needs_values; /* the result depends on what only a plan can give */
	bool needs_plans; /* the moves do not, but only a root's plan shows that nothing is lost there */
	bool changes_calls; /* so that `init` must be run afterwards */
	struct declarations variables; /* on which either depends */
};

/* Those moves as they apply in one root. */
struct redirects *moves_in_root(struct arena *arena,
				const struct placed_moves *moves,
				const struct folder *root);

/* Settle what they do to a state. Data sources are read anew, so they stay. */
int moves_in_state(struct arena *arena, const struct redirects *redirects,
		   const struct state *state, struct relocation *relocation,
		   struct error *err);

/* Append a record for each move in each instance of its module. Refuse if the state has nothing that they move, unless `missing_ok`. */
int moves_write_records(struct buf *out, const struct placed_moves *moves,
			const struct folder *root, const struct state *state,
			bool missing_ok, struct error *err);

/* The same moves as arguments of tfstate-rekey. */
const char *moves_as_rules(struct arena *arena,
			   const struct placed_moves *moves,
			   const struct folder *root);

#endif
