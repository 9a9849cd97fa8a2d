#ifndef TF_CMD_EDITING_H
#define TF_CMD_EDITING_H

#include "cmd/rekeying.h"
#include "verify/verify.h"

/* What the commands of tfrekey that edit the code share. */

enum {
	EDITING_ALLOW = OPTION_AFTER_REKEYING,
	EDITING_PUSH,
	EDITING_SKIP,
	EDITING_NO_PLAN,
	OPTION_AFTER_EDITING
};

#define EDITING_SHORT_OPTIONS "nC:"

/* clang-format off */
#define EDITING_OPTIONS \
	{ "dry-run", no_argument, NULL, 'n' }, \
	{ "directory", required_argument, NULL, 'C' }, \
	{ "allow", required_argument, NULL, EDITING_ALLOW }, \
	{ "push", no_argument, NULL, EDITING_PUSH }, \
	{ "skip", required_argument, NULL, EDITING_SKIP }, \
	{ "no-plan", no_argument, NULL, EDITING_NO_PLAN }
/* clang-format on */

/* Start with the first member set, and the rest zeroed. */
struct editing {
	struct cli *cli;
	const char *directory;
	struct verify_options options;
	struct runner *runner;
	struct config config;
	bool is_listing;
};

/* Take what cli_next() gave, if it is one of these options or follows "--", and say so. */
bool editing_take(struct editing *editing, int option);

/* Go to the directory, and read the code. Only a listing asks Terragrunt about no other unit. */
void editing_read(struct editing *editing, bool is_listing);

/* Take the steps of verify.h, and give the exit status. */
int editing_finish(struct editing *editing,
		   const struct refactoring *refactoring);

#endif
