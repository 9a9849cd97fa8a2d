#ifndef TF_MIGRATE_DIRECTORY_H
#define TF_MIGRATE_DIRECTORY_H

#include "migrate/process.h"

/* Where Terraform is run, and how. Each of its workspaces has a state. */
struct directory {
	const char *command; /* as the user would type it */
	const char *program; /* the file that is run */
	const char *home; /* as the user named it; NULL for the current one */
	const char *path; /* absolute, or NULL likewise */
	struct strings environment;
	struct strings plan_arguments; /* they go before the user's */
	bool is_unit; /* of Terragrunt, whose cache `path` is */

	unsigned
		takes_no_variables; /* for terraform.h: a bit for each command */
	/* For rehearsal.h. */
	const char *stage, *override;
	pid_t init;
	int lock; /* a descriptor, or 0 */
};

/* The directory `home`, for `command`, which may be Terragrunt. */
int directory_open(struct arena *arena, const char *command, const char *home,
		   struct directory *directory, struct error *err);

/* The absolute path of its .terraform. */
const char *directory_data(struct arena *arena,
			   const struct directory *directory);

/* The name of the workspace that is selected. */
const char *directory_workspace(struct arena *arena,
				const struct directory *directory);

#endif
