#ifndef TF_TERRAFORM_ARGUMENTS_H
#define TF_TERRAFORM_ARGUMENTS_H

#include "base/error.h"
#include "base/shell.h"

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

/*
 * Read `given`, with {workspace} replaced. Refuses what would make the
 * rehearsal or the push show nothing; `may_be_partial` admits -target and the
 * like.
 */
int plan_arguments_read(struct arena *arena, const struct strings *given,
			const struct strings *environment,
			const char *workspace, bool may_be_partial,
			struct plan_arguments *arguments, struct error *err);

/*
 * The words, without each -var and -var-file that `fits` is false for. It gets
 * them as in `variables`.
 */
struct strings arguments_fitting(struct arena *arena,
				 const struct strings *words,
				 bool (*fits)(void *context, const char *word),
				 void *context);

/* The file that one of those words names; NULL for a -var. */
const char *variable_file_in(const char *word);

/* Whether TF_CLI_ARGS, or its form for `state push`, has this flag. */
bool push_has_flag(struct arena *arena, const struct strings *environment,
		   const char *name);

const char *with_workspace(struct arena *arena, const char *text,
			   const char *workspace);

#endif
