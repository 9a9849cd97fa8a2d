#ifndef TF_REWRITE_SUCCESSORS_H
#define TF_REWRITE_SUCCESSORS_H

#include "move/relocation.h"
#include "rewrite/graph.h"

/*
 * What the names in lists of dependencies become. Such a name has no keys, but
 * inside a module instance it means that instance's own resource: module.m.t.a,
 * seen from module.m[0].t.b, is module.m[0].t.a. What is forgotten
 * counts as never having been in the state.
 */
struct successors {
	const struct relocation *relocation;
	struct graph *graph;
	struct vertex *
		*owners; /* by instance: the resource that it ends in, if any */
	struct map by_scope, module_calls, absent;
	const struct module_fate *fates; /* found when first needed */
};

VEC_TYPE(vertices, struct vertex *);

/* With `modules_too`, a module call also becomes all that was inside it. */
struct successors successors_trace(struct graph *graph,
				   const struct relocation *relocation,
				   bool modules_too);

/* The resources that hold what `name` meant in `home`; NULL if it meant none. */
const struct vertices *successors_of(const struct successors *successors,
				     const struct state_module *home,
				     const struct vertex *name);

/*
 * For a name that meant nothing in the state, such as an ephemeral resource's:
 * that name in each module that its own becomes. The list is never empty.
 */
const struct vertices *successors_of_absent(struct successors *successors,
					    const struct state_module *home,
					    struct vertex *name);

#endif
