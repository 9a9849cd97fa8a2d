#ifndef TF_CONFIG_TREE_H
#define TF_CONFIG_TREE_H

#include "config/config.h"
#include "edit/edit.h"

/*
 * All the code that an edit in the current directory may reach: that of its git work
 * tree or, outside git, of the deepest directory that holds it and what it calls.
 */

/* For a Terragrunt unit whose `source` is not spelled out. */
struct unit_asker {
	/* The source as Terragrunt works it out; empty for none, absent if it will not say. */
	struct str (*ask)(void *context, const char *unit);
	void *context;
};

/*
 * Only a fault under the current directory fails this; other folders keep theirs.
 * `second` is NULL, or a directory that is to be the second root, even if it is empty.
 */
int config_read_tree(struct arena *arena, struct unit_asker asker,
		     const char *second, struct config *config,
		     struct error *err);

/*
 * For each root, whether it has, or may have, among its code one of these files or
 * directories, which are keyed by their real paths.
 */
const bool *roots_reached(struct arena *arena, const struct config *config,
			  const struct map *paths);

#endif
