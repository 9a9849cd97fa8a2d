#ifndef TF_REWRITE_DEPENDENCIES_H
#define TF_REWRITE_DEPENDENCIES_H

#include "move/relocation.h"

/* An object's lists as new JSON: absent if unchanged, empty if now empty. */
struct new_lists {
	struct str dependencies, depends_on;
};

/*
 * Rewrite each list to the new names, leaving no self-dependency or cycle.
 * `*lists` gets one item for each object of the state, or NULL if none changes.
 */
int dependencies_rewrite(struct arena *arena,
			 const struct relocation *relocation,
			 const struct new_lists **lists, struct error *err);

#endif
