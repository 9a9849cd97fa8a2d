#ifndef TF_TERRAFORM_WORKSPACE_H
#define TF_TERRAFORM_WORKSPACE_H

#include "state/state.h"
#include "terraform/directory.h"

/* What a plan is given, on its command line and in TF_CLI_ARGS. */
struct plan_arguments {
	struct strings own; /* for the command line */
	/* Each -var=... and -var-file=..., which other commands need too. */
	struct strings variables;
	/* With those that every command has, by TF_CLI_ARGS. */
	struct strings all_variables;
	const char *out; /* where the user wants the saved plan, or NULL */
	bool refreshes;
};

/* One state, as Terraform reaches it: a workspace of a directory. */
struct workspace {
	struct directory *directory;
	const char *name;
	struct plan_arguments arguments;
	/* For each state that is pulled; or NULL. */
	const struct watchlist *watchlist;
	/* For messages, such as " of workspace prod"; or "". */
	const char *label;
	/* For stage.h: the hash of the state on its stage. */
	uint64_t staged;
};

/*
 * In arguments.c. Read the plan's arguments for it, with {workspace} replaced.
 * Refuses what would make the rehearsal or the push show nothing;
 * `may_be_partial` admits -target and the like. NULL on failure.
 */
struct workspace *workspace_new(struct directory *directory, const char *name,
				const struct strings *plan_arguments,
				bool may_be_partial);

/* `text` with that name in place of each {workspace}. */
const char *with_workspace(struct arena *arena, const char *text,
			   const char *workspace);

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

/* The names of the variables that -var or TF_VAR_name gives its plan. */
struct map workspace_variable_names(const struct workspace *workspace);

/*
 * In hcp.c. Whether it was initialised for HCP Terraform, where each state has
 * a name of its own.
 */
bool is_hcp(const struct directory *directory);

/*
 * Queue the checks that HCP Terraform, or Terraform Enterprise, needs before a
 * rehearsal. They do nothing for another backend, and they write nothing.
 *
 * A workspace that runs remotely has variables that a rehearsal lacks, so it is
 * refused unless each is given here. If `will_push`, so is a version that it
 * would refuse.
 */
void hcp_check(struct workspace *workspace, bool will_push);

#endif
