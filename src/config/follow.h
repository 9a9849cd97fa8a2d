#ifndef TF_CONFIG_FOLLOW_H
#define TF_CONFIG_FOLLOW_H

#include "config/config.h"

/* From a reference to a local or a variable, to the expression that it stands for. */

/* Where an expression is read. With only `folder` set, only locals can be followed. */
struct scope {
	const struct folder *folder;
	const struct call_chain *calls; /* that lead to it */
	/* What sets the outermost folder's variables: .tfvars files and a test's `variables`. The last wins. */
	const struct nodes *settings;
};

/* The scope of the one way to a folder that has only one; otherwise that of the folder alone. */
struct scope scope_of(const struct folder *folder);

/* The scope inside the module that `call` calls; and the scope of the caller, which there must be. */
struct scope scope_inside(struct arena *arena, struct scope scope,
			  const struct declaration *call);
struct scope scope_outside(struct scope scope);

/* The argument, or the entry of a file, that sets a variable of `scope.folder`; NULL for its default. */
const struct hcl *scope_setting(struct arena *scratch, struct scope scope,
				const struct declaration *variable);

/*
 * Take one step, and move `scope` to where the result is read. NULL, and no move, if
 * `node` is no such reference, or if the scope does not tell.
 */
const struct hcl *follow(struct arena *scratch, struct scope *scope,
			 const struct hcl *node);

/* Follow as long as the result is only another name, as var.network.zones is. */
const struct hcl *follow_aliases(struct arena *scratch, struct scope *scope,
				 const struct hcl *node);

struct search {
	bool (*is_sought)(void *context, const struct hcl *node);
	void *context;
	bool only_counts; /* of a resource or a data source, look only at the count */
};

/* Whether a sought node is within `root`, or within anything in the module that it depends on. */
bool reaches(struct arena *scratch, const struct folder *folder,
	     const struct hcl *root, struct search search);

/* Locals may refer to each other in a circle, so whatever follows them stops after this many. */
#define MAX_FOLLOWED 200

#endif
