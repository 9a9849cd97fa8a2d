#ifndef TF_VERIFY_VERIFICATION_H
#define TF_VERIFY_VERIFICATION_H

#include "migrate/migration.h"
#include "verify/verify.h"

/* What the files of verify/ share. */

/*
 * One workspace of a root, with its state and its plans before and after the
 * edit.
 */
struct trial {
	struct remote remote;
	struct rehearsal plans[2];
	/* The pulled one, with any older moved blocks applied. */
	struct state state;
	struct evidence evidence;
	/*
	 * From the pulled state to `state`, and from `state` to the addresses
	 * after the edit.
	 */
	struct relocation older, relocation;
	/*
	 * The moves that `tfrekey find` has found; its first plan has them
	 * made.
	 */
	struct changes found;
};

/* A root, a workspace or a .tfvars file that --skip leaves for later. */
struct skipped {
	const char *name;
	/* That tfstate-migrate needs for it, each after a space. */
	const char *arguments;
};

/* A root that the edit reaches. */
struct reached {
	const struct root *root;
	enum {
		TO_PLAN,
		TO_VALIDATE, /* it has no state */
		LEFT_OUT,
	} treatment;
	struct directory directory;
	struct error err; /* Terraform's failures in this root */
	struct workspace *selected;
	struct strings names; /* of its workspaces */
	VEC(struct workspace *) workspaces;
	VEC(struct trial *) trials;
	VEC(struct skipped) skipped;
	struct placed_moves blocks;
	/*
	 * The verification's `fixed` blocks, with the addresses of this root.
	 */
	const struct redirects *fixed;
};

struct verification {
	struct arena *arena;
	struct runner *runner;
	const struct config *config;
	const struct refactoring *refactoring;
	const struct verify_options *options;
	struct watchlist watchlist;
	VEC(struct reached *) roots; /* the current one first */
	struct edits edits;
	struct placed_moves fixed; /* the blocks that are true in every state */
	bool has_edited;	   /* the mirror has the new code */
	size_t block_count;
	struct migration migration; /* for --push */
	struct allowances allowances;
	struct error *err;
};

/*
 * Whether the code is planned before the edit. With -n, that is needed only to
 * learn values.
 */
static inline bool makes_first_plans(const struct verification *v)
{
	return !v->options->only_shows ||
	       v->refactoring->probes.by_folder.count;
}

/*
 * In roots.c. Find the roots that those real paths reach, and pull their
 * states. For NULL, they are the two of a transfer, whose empty workspaces are
 * kept.
 */
int roots_pull(struct verification *v, const struct map *paths);

/*
 * Wait for what is queued. A root that failed in it is left out if the moves
 * can do without its values, and otherwise fails the run.
 */
int roots_wait(struct verification *v);

/* NULL on failure. */
struct workspace *workspace_of(struct verification *v, struct reached *reached,
			       const char *name);

/* Note what --skip leaves for later, and the option that names it then. */
void root_skip(struct verification *v, struct reached *reached,
	       const char *name, const char *option, const char *value);

/* As messages call it. */
const char *root_name(const struct reached *reached);

/*
 * In unseen.c. Refuse if a root may have an environment that no plan covers, and
 * that the edit would leave planning to destroy.
 */
int check_unseen(struct verification *v);

/*
 * In plans.c. Plan the code as it is, and tell the refactoring what that shows.
 */
int plan_before(struct verification *v);

/* Open the code of the roots in the mirror, and give it the probes. */
int prepare_mirror(struct verification *v);

/*
 * Give the mirror the edits. If `edited` is not NULL, read the code as they
 * leave it.
 */
int mirror_edits(struct verification *v, struct config *edited);

/* Refuse unless the trial's second plan is like its first. */
void judge_trial(struct verification *v, const struct reached *reached,
		 struct trial *trial);

/* Settle each state's moves. */
int find_moves(struct verification *v);

/* Plan the edited code into the second plan of each trial. */
int plan_edited(struct verification *v);

/*
 * Do that, and refuse unless each plan is like its first, and the code also
 * plans with a new toggle off.
 */
int plan_after(struct verification *v);

/*
 * In toggles.c. Make the edits that turn the refactoring's toggle off in the
 * edited code.
 */
int edits_turning_off(struct verification *v, struct edits *edits);

/*
 * In blocks.c. Add the moved blocks to the edits, or refuse with `remedy` if no
 * set of them serves.
 */
int blocks_add(struct verification *v, const char *remedy);

/* In verify.c. The patch goes to the standard output. */
int show_patch(struct verification *v);

/* Free the plans of all trials. */
void plans_release(struct verification *v);

/*
 * In transfer.c. All the steps, for a refactoring whose objects go to another
 * root.
 */
int transfer_run(struct verification *v, const char **standing);

/*
 * In git.c. Fail in a work tree that git cannot read, since the next two take a
 * failure of git for "nothing".
 */
int check_git_works(struct verification *v);

/* The file whose pattern makes git ignore `path`; NULL if it is not ignored. */
const char *ignored_by(struct verification *v, const char *path);

/*
 * The real paths of the code that `git status` lists, and of its directories.
 */
struct map changed_paths(struct verification *v);

/*
 * In finish.c. Refuse if any planned code has changed since it was read, edited
 * by us or not.
 */
int check_code_unchanged(struct verification *v);

/*
 * Push if that is asked, and save; both only if nothing has changed meanwhile.
 */
int finish(struct verification *v, const char **standing);

/* Say what is left for the user to do. */
void tell_what_is_next(struct verification *v);

/*
 * In widest.c. Add the moved blocks for the moves of one state: one for a
 * resource or module that moves whole, and inside the module whose code was
 * renamed, so that all its callers get it.
 */
void add_widest_blocks(struct arena *arena, const struct folder *root,
		       const struct trial *trial, struct placed_moves *blocks);

#endif
