#ifndef TF_CONFIG_FOLLOW_H
#define TF_CONFIG_FOLLOW_H

#include "config/config.h"

/*
 * Follows a reference to a local or a variable, to the expression that gives it
 * its value.
 */

/*
 * The context in which an expression is read. If only `folder` is set, locals
 * can be followed but variables cannot.
 */
struct scope {
	const struct folder *folder;
	const struct call_chain *calls; /* that lead to `folder` */
	/*
	 * What sets the outermost folder's variables: .tfvars files, and a
	 * test's `variables` blocks. The last one wins.
	 */
	const struct nodes *settings;
};

/*
 * The scope of a folder. It includes the calls only if the module has a single
 * instance.
 */
struct scope scope_of(const struct folder *folder);

/*
 * Step into the module that `call` calls; or out to the caller, for which
 * `scope.calls` must be set.
 */
struct scope scope_inside(struct arena *arena, struct scope scope,
			  const struct declaration *call);
struct scope scope_outside(struct scope scope);

/*
 * The module argument, or the entry of `scope.settings`, that sets a variable
 * of `scope.folder`. NULL if the default applies.
 */
const struct hcl *scope_setting(struct arena *scratch, struct scope scope,
				const struct declaration *variable);

/*
 * Follow one reference. For var.zones, return the call's `zones` argument and
 * change `scope` to the caller's. Return NULL and leave `scope` alone if `node`
 * is no local or variable, or if its value is not known in this scope.
 */
const struct hcl *follow(struct arena *scratch, struct scope *scope,
			 const struct hcl *node);

/*
 * Keep following while the value is just another reference, such as
 * var.network.zones. Return the last such reference.
 */
const struct hcl *follow_aliases(struct arena *scratch, struct scope *scope,
				 const struct hcl *node);

struct search {
	bool (*is_sought)(void *context, const struct hcl *node);
	void *context;
	/*
	 * When following a reference to a resource or a data source, search
	 * only its count.
	 */
	bool only_counts;
};

/*
 * Whether `is_sought` accepts a node under `root`, or in a declaration that
 * `root` refers to, directly or not. Variables are not followed, so the search
 * stays in the module.
 */
bool reaches(struct arena *scratch, const struct folder *folder,
	     const struct hcl *root, struct search search);

/*
 * Locals may refer to each other in a circle, so whatever follows them stops
 * after this many.
 */
#define MAX_FOLLOWED 200

#endif
