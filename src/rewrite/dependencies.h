#ifndef TF_REWRITE_DEPENDENCIES_H
#define TF_REWRITE_DEPENDENCIES_H

#include "move/relocation.h"

/* Renames the items of each object's "dependencies" and "depends_on". */

/*
 * An object's lists as new JSON. A list that does not change is NO_STR. One
 * that has lost all its items is "", and the writer then drops the member.
 */
struct new_lists {
	struct str dependencies, depends_on;
};

/*
 * Rewrite each list to the new names, and break the cycles and
 * self-dependencies that the moves make. `*lists` gets one item for each object
 * of the state, or NULL if the moves cannot change any list.
 */
int dependencies_rewrite(struct arena *arena,
			 const struct relocation *relocation,
			 const struct new_lists **lists, struct error *err);

#endif
