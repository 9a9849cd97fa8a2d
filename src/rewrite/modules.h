#ifndef TF_REWRITE_MODULES_H
#define TF_REWRITE_MODULES_H

#include "move/relocation.h"

/*
 * Where each module instance goes. Providers and dependencies name a module
 * without its keys, so only the names in `to` mean anything.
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

#endif
