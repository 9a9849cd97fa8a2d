#ifndef TF_REWRITE_SHARED_H
#define TF_REWRITE_SHARED_H

#include "move/relocation.h"
#include "state/join.h"

/* The small steps of a rewrite that only this folder calls. */

/*
 * In modules.c. Where each module instance goes. Providers and dependencies
 * name a module without its keys, so only the names in `to` mean anything.
 */

struct module_fate {
	/* The module itself if it stays; NULL if nothing shows its fate. */
	const struct module *to;
	bool is_disputed; /* its contents go to different modules */
	/* Some instance in it is not forgotten. */
	bool has_objects;
	/* Some managed instance in it stays in the same module, keys aside. */
	bool keeps_objects;
};

/*
 * One fate for each module of the state, by position. A module goes where a
 * move of that module sends it. Without such a move, it goes where all its
 * contents go, as when a plan gives one move for each instance.
 */
const struct module_fate *module_fates(struct arena *arena,
				       const struct relocation *relocation);

/*
 * In dependencies.c. Renames the items of each object's "dependencies" and
 * "depends_on".
 */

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

/* In borders.c. */

/* By position, the modules in which an extract leaves an object behind. */
bool *modules_with_remains(struct arena *arena,
			   const struct relocation *relocation);

/* Set `marks`, by position, for a module and for the modules around it. */
void mark_outwards(bool *marks, const struct state_module *module);

/* In lineage.c. The lineage of a state that an extract or a merge creates. */

/*
 * A lineage for the new state that `relocation` makes out of `origins`. The
 * same input gives the same lineage, which differs from those of the origins.
 */
const char *lineage_derive(struct arena *arena, const struct states *origins,
			   const struct relocation *relocation);

#endif
