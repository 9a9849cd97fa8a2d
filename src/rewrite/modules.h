#ifndef TF_REWRITE_MODULES_H
#define TF_REWRITE_MODULES_H

#include "move/relocation.h"

/*
 * What becomes of a module instance. Providers and dependencies name a module
 * without its keys, so only the names in `to` mean anything.
 */
struct module_fate {
	const struct module *to; /* itself if it stays; NULL if nothing tells */

	bool is_disputed; /* its contents go to different modules */
	bool has_objects;
	bool keeps_objects; /* something managed in it stays under its name */
};

/*
 * One fate for each module of the state. A module goes where a move sends it,
 * or where all inside it goes, as when moves are read off a plan one by one.
 */
const struct module_fate *module_fates(struct arena *arena,
				       const struct relocation *relocation);

#endif
