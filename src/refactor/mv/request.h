#ifndef TF_REFACTOR_MV_REQUEST_H
#define TF_REFACTOR_MV_REQUEST_H

#include "refactor/editor.h"
#include "refactor/mv/mv.h"

/* What the files of this folder share. */

/* In the order in which they are carried out. */
enum request_kind {
	REQUEST_KEY,	  /* x["bob"] to x["rob"], or --by */
	REQUEST_TOGGLE,	  /* x to x[0], or back */
	REQUEST_FOLD,	  /* x to y["x"] */
	REQUEST_ACROSS,	  /* x to module.m.x, or back */
	REQUEST_DISSOLVE, /* module.m to its caller */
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

/* In request.c. One request for each block that a rule names. */
int requests_read(struct arena *arena, const struct config *config,
		  struct rule *const *rules, size_t count,
		  const struct mv_options *options,
		  struct mv_requests *requests, struct error *err);

/* The same without targets: only `block`, `path` and `from` are set. */
int requests_select(struct arena *arena, const struct config *config,
		    struct rule *const *rules, size_t count,
		    struct mv_requests *requests, struct error *err);

/* Add the same request for each directory that shares the block or a reference to it through a link. */
void requests_add_twins(struct arena *arena, struct mv_requests *requests);

/* Each of the rest changes the editor's draft, for requests of one kind. */

/* In rename.c. */
int rename_block(struct editor *e, const struct declaration *block,
		 struct str name);

/* Warn of each comment that still has the old name of one of those blocks. */
void renames_warn(struct editor *e, const struct mv_requests *requests);

/* In toggle.c. What the condition depends on is added to `variables`. */
int toggles_change(struct editor *e, const struct mv_requests *requests,
		   const char *condition, struct declarations *variables);

/* In fold.c. The requests have one target, and get their keys unless they have them. */
int fold_blocks(struct editor *e, const struct mv_requests *requests,
		const struct rule *keys);

struct evidences {
	VEC(const struct evidence *);
	bool is_complete; /* no more will come */
};

/* In keys.c. For --by, the new keys are read from the states. */
int keys_change(struct editor *e, const struct mv_request *request,
		const struct evidences *evidences,
		struct declarations *variables);

#endif
