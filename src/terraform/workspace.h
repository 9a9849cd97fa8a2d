#ifndef TF_TERRAFORM_WORKSPACE_H
#define TF_TERRAFORM_WORKSPACE_H

#include "state/state.h"
#include "terraform/arguments.h"
#include "terraform/directory.h"

/* One state, as Terraform reaches it: a workspace of a directory. */
struct workspace {
	struct directory *directory;
	const char *name;
	struct plan_arguments arguments;
	/* For each state that is pulled; or NULL. */
	const struct watchlist *watchlist;
	/* For messages, such as " of workspace prod"; or "". */
	const char *label;
	/* For rehearsal.h: the hash of the state on its stage. */
	uint64_t staged;
};

/* Read the plan's arguments for it; see arguments.h. NULL on failure. */
struct workspace *workspace_new(struct directory *directory, const char *name,
				const struct strings *plan_arguments,
				bool may_be_partial);

/* Queue a listing of its directory's workspaces, itself among them or not. */
void workspace_list(struct workspace *workspace, struct strings *names);

/*
 * Queue a pull. If there is no state, `state` is blank. `must_finish` is for
 * the pull after a push, which no signal may stop.
 */
void workspace_pull(struct workspace *workspace, struct state *state,
		    bool must_finish);

/* Push the file, and wait for that. No signal stops it. */
int workspace_push(struct workspace *workspace, const char *path);

/*
 * The user's command to push a file, which is named from the directory's home.
 * It has no -var, whose value may be a secret. `ending` follows the command,
 * before any comment.
 */
const char *workspace_push_line(const struct workspace *workspace,
				const char *path, const char *ending);

/* The absolute paths of the .tfvars files that its plan reads. */
struct strings workspace_variable_files(const struct workspace *workspace);

#endif
