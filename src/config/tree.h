#ifndef TF_CONFIG_TREE_H
#define TF_CONFIG_TREE_H

#include "config/config.h"
#include "edit/edit.h"

/*
 * Finds and reads all the code that an edit in the current directory may
 * affect. That is its git work tree or, outside git, the deepest directory that
 * contains both the current one and the modules that it calls.
 */

/*
 * Asks Terragrunt for a unit's `source`, when terragrunt.hcl does not have it
 * as a literal.
 */
struct unit_asker {
	/* Returns "" if there is no source, and NO_STR if Terragrunt fails. */
	struct str (*ask)(void *context, const char *unit);
	void *context;
};

/*
 * Read every root of the tree, with the current directory first. Of the faults
 * in the code, only those in the first root and its modules fail this; the
 * others stay in their folders' `faults`. `second` is NULL, or a directory that
 * becomes the second root, even if it is empty.
 */
int config_read_tree(struct arena *arena, struct unit_asker asker,
		     const char *second, struct config *config,
		     struct error *err);

/*
 * A flag for each root: whether its code includes, or may include, one of the
 * files or directories in `paths`, whose keys are real paths.
 */
const bool *roots_reached(struct arena *arena, const struct config *config,
			  const struct map *paths);

/*
 * The folder's `backend` or `cloud` block, or that of an override file. NULL if
 * it has none. A `cloud` block in JSON is not found.
 */
const struct hcl *backend_block(const struct folder *folder);

/*
 * Whether the real paths of --skip name that root or file, or a directory that
 * holds it and does not hold the current directory.
 */
bool is_skipped(struct arena *arena, const struct strings *skipped,
		const char *path);

#endif
