#ifndef TF_REFACTOR_REFACTORING_H
#define TF_REFACTOR_REFACTORING_H

#include "edit/edit.h"
#include "move/redirect.h"
#include "move/relocation.h"
#include "record/read.h"
#include "terraform/backend.h"
#include "terraform/probe.h"

/*
 * The interface between an edit of the code and verify/, which runs it. An edit
 * works in memory and starts no process. It learns values from the states and
 * the probes that verify/ hands to it.
 */

/* A moved block, with addresses as its module would write them. */
struct placed_move {
	/* Where the block goes; NULL for the root whose state gave the move. */
	const struct folder *module;
	struct change move;
};

VEC_TYPE(placed_moves, struct placed_move);

/* A data source needs no moved block, since it is simply read again. */
static inline bool needs_block(const struct change *move)
{
	return move->from->mode == MODE_MANAGED ||
	       move->from->mode == MODE_MODULE;
}

/* What is known of one workspace of a root. */
struct evidence {
	const struct root *root;
	const struct state *state; /* with any older moved blocks applied */
	/* The results of the probes. */
	struct readings readings;
	/* The .tfvars files that its plan reads, in order. */
	struct strings variable_files;
};

/* One of the two roots of `mv --into`. */
struct transfer_end {
	const struct root *root;
	struct backend backend;
	/* The workspace to use. NULL if workspaces are paired by name. */
	const char *workspace;
};

/*
 * Blocks that go from the first root to the second, and take their objects
 * along.
 */
struct transfer {
	/* BEFORE is the source, and AFTER the destination. */
	struct transfer_end ends[2];
	struct map blocks; /* the resources and calls, by their spellings */
	/* The source's moved blocks, which may not have been applied yet. */
	struct redirects older;

	/*
	 * Either root has a workspace besides default, even a skipped or empty
	 * one, which must not read the state of default.
	 */
	bool has_workspaces;
};

/* A new toggle, through which a null can reach other blocks. */
struct toggle {
	const struct hcl *condition; /* NULL if there is no such toggle */
	struct map modules;	     /* the paths of those that have it */
};

/*
 * One edit. The functions are called in this order, and all but `touch` and
 * `edit` may be NULL. A transfer needs no `touch`.
 */
struct refactoring {
	void *context;
	/*
	 * Make any change to each file that the edit will affect, to show which
	 * roots must be planned. These edits are not saved.
	 */
	void (*touch)(void *context, struct edits *edits);
	/*
	 * Called for each workspace, with its state as pulled; or with NULL if
	 * the state was not pulled.
	 */
	void (*survey)(void *context, const struct root *root,
		       const struct state *state);
	/*
	 * Called for each workspace that has objects. `evidence` stays valid
	 * until the end.
	 */
	void (*learn)(void *context, const struct evidence *evidence);
	/*
	 * Add the edits of the code, and the moved blocks that are true in
	 * every state.
	 */
	int (*edit)(void *context, struct edits *edits,
		    struct placed_moves *blocks);
	/*
	 * For moves that depend on the state: settle all the moves of one
	 * state, and add the moved blocks that it needs.
	 */
	int (*move)(void *context, const struct evidence *evidence,
		    struct relocation *relocation, struct placed_moves *blocks);
	/*
	 * The arguments with which tfstate-migrate can make those moves in a
	 * root later.
	 */
	const char *(*rules)(void *context, const struct root *root);

	struct transfer *transfer; /* NULL unless objects go to another state */
	/* The expressions whose values the plans are to show. */
	struct probes probes;
	/* Set if the result depends on values that only a plan can give. */
	bool needs_values;
	/*
	 * Set if the moves are known without a plan, but only a root's plan can
	 * show that no object is lost there, as with a new count.
	 */
	bool needs_plans;
	/* Set if the edit is wrong for any state that `survey` has not seen. */
	bool needs_all_states;
	struct toggle toggle;
	/* Set if module calls change, so that `init` must be run afterwards. */
	bool changes_calls;
	/*
	 * The variables on which the moves depend. A root's .tfvars files are
	 * checked for them.
	 */
	struct declarations variables;
};

/* The moved blocks as they apply in one root, once for each call path. */
struct redirects *moves_in_root(struct arena *arena,
				const struct placed_moves *moves,
				const struct folder *root);

/*
 * Work out where `redirects` take each managed object of a state. Data sources
 * stay, since they are read again.
 */
int moves_in_state(struct arena *arena, const struct redirects *redirects,
		   const struct state *state, struct relocation *relocation,
		   struct error *err);

/*
 * Append a record for each move, in each instance of its module. Refuse if no
 * object of the state would move, unless `missing_ok`.
 */
int moves_write_records(struct buf *out, const struct placed_moves *moves,
			const struct folder *root, const struct state *state,
			bool missing_ok, struct error *err);

/* The same moves as arguments of tfstate-rekey. */
const char *moves_as_rules(struct arena *arena,
			   const struct placed_moves *moves,
			   const struct folder *root);

#endif
