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
};

struct refactoring {
	void *context;
	/*
	 * Add the edits of the code. A trial comes before any state is known, to see which
	 * files change, so what only a state can tell may be left open in it.
	 */
	int (*edit)(void *context, bool is_trial, struct edits *edits);
	/* Settle the moves of one state, and add the blocks that say them. */
	int (*move)(void *context, const struct evidence *evidence,
		    struct relocation *relocation, struct placed_moves *blocks);
	/* The arguments with which tfstate-migrate makes the moves in a root, later. */
	const char *(*rules)(void *context, const struct root *root);

	struct watchlist watchlist; /* what `move` reads of a state */
	struct probes probes;
	struct placed_moves fixed; /* the blocks that the code alone gives */
	bool needs_values;	   /* those are not all */
	struct declarations variables; /* on which the others depend */
};

#endif
