#ifndef TF_CMD_EDITING_H
#define TF_CMD_EDITING_H

#include "cmd/rekeying.h"
#include "refactor/mv/mv.h"
#include "verify/verify.h"

/* What the commands of tfrekey that edit the code share. */

enum {
	EDITING_ALLOW = OPTION_AFTER_REKEYING,
	EDITING_PUSH,
	EDITING_SKIP,
	EDITING_THIS_BACKEND,
	EDITING_NO_PLAN,
	EDITING_IF,
	EDITING_SOURCE,
	OPTION_AFTER_EDITING
};

/* clang-format off */
#define BACKEND_FLAG \
	{ "--this-backend", EDITING_THIS_BACKEND, \
	  "go on though -backend-config may select other states" }

#define EDITING_FLAGS \
	{ "-n, --dry-run", 'n', "only show the patch" }, \
	{ "-C, --directory DIR", 'C', "start there" }, \
	{ "--push", EDITING_PUSH, \
	  "move the states, and write no moved blocks" }, \
	{ "--allow KINDS[:SELECTOR]", EDITING_ALLOW, \
	  "accept such differences between the plans" }, \
	{ "--skip PATH", EDITING_SKIP, \
	  "leave out a root, a .tfvars file or DIR@WORKSPACE" }, \
	BACKEND_FLAG, \
	{ "--no-plan", EDITING_NO_PLAN, \
	  "only validate, in a module that has no state" }

#define MOVING_FLAGS \
	{ "--if CONDITION", EDITING_IF, "the condition of a new toggle" }, \
	{ "--source DIR", EDITING_SOURCE, \
	  "where to make a new module, in place of modules/NAME" }
/* clang-format on */

/* Start with the first member set, and the rest zeroed. */
struct editing {
	struct cli *cli;
	const char *directory;
	/* A second root, which is made for the time being if it is missing. */
	const char *into;
	struct verify_options options;
	struct mv_options moving;
	struct runner *runner;
	struct config config;
	bool is_listing;
	bool may_lack_code; /* here, if there are roots below */
};

/*
 * Take what cli_next() gave, if it is one of these options or follows "--", and
 * say so.
 */
bool editing_take(struct editing *editing, int option);

/*
 * Go to the directory, and read the code. Only a listing asks Terragrunt about
 * no other unit.
 */
void editing_read(struct editing *editing, bool is_listing);

/* The runner, which is started if it was not. */
struct runner *editing_runner(struct editing *editing);

/* Work out the moves of those rules, as mv.h says, and finish. */
int editing_move(struct editing *editing, struct rule *const *rules,
		 size_t count);

/* Take the steps of verify.h, and give the exit status. */
int editing_finish(struct editing *editing,
		   const struct refactoring *refactoring);

#endif
