#ifndef TF_TERRAFORM_DIRECTORY_H
#define TF_TERRAFORM_DIRECTORY_H

#include "config/config.h"
#include "terraform/runner.h"

/* Where Terraform is run, and how. Start with the first four members set. */
struct directory {
	struct runner *runner;
	struct error *err;
	/* As the user would name it; NULL for the current one. */
	const char *home;
	enum directory_kind {
		DIRECTORY_AS_COMMAND, /* a unit if the runner's command is Terragrunt */
		DIRECTORY_PLAIN,
		DIRECTORY_UNIT,
	} kind;
	/* What Terraform says of a failure here is not passed on. */
	bool is_quiet;
	/* Once the edits are saved, `init` must come before any command. */
	bool needs_init;
	bool has_dependencies; /* it is a unit with a dependency block */
	const char *command;   /* as the user would type it */
	const char *program;   /* the file that is run */
	/* Where that runs, without links; for a unit, its cache. */
	const char *path;
	struct strings environment;
	struct strings plan_arguments; /* they go before the user's */
	/* The null inputs of a unit, as a .tfvars.json file; or absent. */
	struct str null_inputs;
	/*
	 * If these are set, a -var goes only to code that declares it: the
	 * user's, and that on the stage.
	 */
	const struct folder *code, *staged_code;
	unsigned takes_no_variables; /* for call.h: a bit for each verb */
	/*
	 * For stage.h: our own data directory and states, and `path` in the
	 * mirror.
	 */
	const char *stage, *mirrored;
	/* The stage's modules, the root too, as mirror.h takes their paths. */
	struct strings modules;
};

/* Fill in the rest. For a unit, this runs Terragrunt at once. */
int directory_open(struct directory *directory);

/* The part of directory_open() that runs no program. */
int directory_find_program(struct directory *directory);

/* The absolute path of its .terraform. */
const char *directory_data(const struct directory *directory);

/* The name of the workspace that is selected. */
const char *directory_workspace(const struct directory *directory);

/*
 * The directory as seen from the user's shell, for a command that we print;
 * NULL if it is the shell's own directory.
 */
const char *directory_for_user(const struct directory *directory);

/* "here", or "in" and its name. */
const char *directory_place(const struct directory *directory);

/*
 * In terragrunt.c. A unit's `source`, worked out; empty if it has none, and
 * absent if Terragrunt fails.
 */
struct str terragrunt_source(struct runner *runner, const char *unit);

#endif
