#ifndef TF_REFACTOR_REFACTORING_H
#define TF_REFACTOR_REFACTORING_H

#include "edit/edit.h"
#include "move/relocation.h"
#include "record/read.h"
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

struct placed_moves {
	VEC(struct placed_move) list;
};

/* What is known of one workspace of a root. */
struct evidence {
	const struct root *root;
	const struct state *state; /* with any older moved blocks applied */
	struct readings readings;
	struct strings variable_files; /* that its plan reads, in order */
};

/* The functions are called in this order. */
struct refactoring {
	void *context;
	/* Add some edit to each file whose change reaches a root. It is not saved. */
	void (*touch)(void *context, struct edits *edits);
	/* Called for each workspace. `evidence` stays where it is until the end. */
	void (*learn)(void *context, const struct evidence *evidence);
	/* Add the edits of the code, and the moved blocks that are true in every state. */
	int (*edit)(void *context, struct edits *edits,
		    struct placed_moves *blocks);
	/* Settle the moves of one state, and add the other blocks that it needs. */
	int (*move)(void *context, const struct evidence *evidence,
		    struct relocation *relocation, struct placed_moves *blocks);
	/* The arguments with which tfstate-migrate makes the moves in a root, later. */
	const char *(*rules)(void *context, const struct root *root);

	struct probes probes;
	bool needs_values; /* the result depends on what only a plan can give */
	struct declarations variables; /* on which it depends */
};

#endif
