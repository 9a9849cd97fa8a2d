#ifndef TF_REFACTOR_MV_REQUEST_H
#define TF_REFACTOR_MV_REQUEST_H

#include "check/allow.h"
#include "refactor/editor.h"
#include "refactor/mv/mv.h"

/*
 * What the files of mv/ share. The user's rules become requests, one for each
 * block, and each kind of request has a file that carries it out.
 */

/* In the order in which they are carried out. */
enum request_kind {
	REQUEST_KEY,	  /* x["bob"] to x["rob"], or --by */
	REQUEST_TOGGLE,	  /* x to x[0], or back */
	REQUEST_FOLD,	  /* x to y["x"] */
	REQUEST_ACROSS,	  /* x to module.m.x, or back */
	REQUEST_DISSOLVE, /* module.m to its caller: inline the module */
	REQUEST_RENAME,
};

struct mv_request {
	enum request_kind kind;
	const struct declaration *block; /* in the code on the disk */
	const struct call_path *path;	 /* to its folder */
	struct addr from, to;		 /* as the first root has them */
	const struct rule *rule;
};

VEC_TYPE(mv_requests, struct mv_request);

/* One command. It is the `context` of its `struct refactoring`. */
struct mover {
	struct arena *arena;
	const struct config *config;
	struct error *err;
	struct mv_options options;
	struct mv_requests requests;
	struct inquiry inquiry;
	/* The workspaces that have been read so far. */
	VEC(const struct evidence *) evidences;
	bool has_all_evidence; /* no more will come */
	/* The variables on which the moves depend. */
	struct declarations variables;
	struct editor *editor;
	/*
	 * Set if the edit must be worked out again with the states and probes.
	 */
	bool is_provisional;
	/* These are only for --into. */
	struct declarations blocks;
	const struct transfer *transfer;
	const struct allowances *allowances;
};

/* In mv.c. */

struct mover *mover_new(struct arena *arena, const struct config *config,
			struct error *err);

/* The `learn` of a `struct refactoring`. */
void mover_learn(void *context, const struct evidence *evidence);

/* In request.c. */

/* Add a request for each block that a rule names, without its `kind`. */
int requests_select(struct mover *m, struct rule *const *rules, size_t count);

/*
 * Decide the kind of each request. If a block that is renamed or toggled, or a
 * reference to it, is in a file that a link shares with another directory, add
 * the same request for that directory.
 */
int requests_classify(struct mover *m);

/* The functions below carry out requests of one kind in the editor's draft. */

/* In rename.c. */
int rename_block(struct editor *e, const struct declaration *block,
		 struct str name);

/* Warn of each comment that still has the old name of one of those blocks. */
void renames_warn(struct editor *e, const struct mv_requests *requests);

/* In toggle.c. */

/*
 * Add `count = condition ? 1 : 0` to the blocks or, if `condition` is NULL,
 * remove such a count. The variables that the count depends on are added to
 * `variables`.
 */
int toggles_change(struct editor *e, const struct mv_requests *requests,
		   const char *condition, struct declarations *variables);

/* In fold.c. */

/*
 * Merge blocks that have one target into a block with for_each. The keys come
 * from `keys`, or else from the targets, or else from the blocks' names.
 */
int fold_blocks(struct editor *e, const struct mv_requests *requests,
		const struct rule *keys);

/* In keys.c. */

/*
 * Change keys of a for_each. For --by, the new keys are read from the states,
 * so nothing is edited until `has_all_evidence` is set.
 */
int keys_change(struct mover *m, const struct mv_request *request);

#endif
