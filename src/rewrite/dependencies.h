#ifndef TF_REWRITE_SUCCESSORS_H
#define TF_REWRITE_SUCCESSORS_H

#include "move/relocation.h"
#include "rewrite/graph.h"

/*
 * The successors of a name in a list of dependencies are the blocks that its
 * instances move to. Such a name has no keys, but inside a module instance it
 * means that instance's own resource: module.m.t.a, seen from module.m[0].t.b,
 * is module.m[0].t.a. A forgotten instance counts as never having been in the
 * state.
 */

/*
 * What the names in lists of dependencies become. Such a name has no keys, but
 * inside a module instance it means that instance's own resource: module.m.t.a,
 * seen from module.m[0].t.b, is module.m[0].t.a. What is forgotten
 * counts as never having been in the state.
 */
struct successors {
	const struct relocation *relocation;
	struct graph *graph;
	/* By instance position: its new block; NULL if it is forgotten. */
	struct vertex **owners;
	/*
	 * Each maps a module instance and a name to `struct vertices`: the new
	 * blocks of the name's instances; the new calls of a call; and the
	 * cached results of successors_of_absent().
	 */
	struct map by_scope, module_calls, absent;
	const struct module_fate *fates; /* found when first needed */
};

VEC_TYPE(vertices, struct vertex *);

/*
 * Index the moves, and set `received` on the vertices. With `modules_too`, the
 * successors of a module call are the new blocks of all that was inside it,
 * which depends_on needs.
 */
struct successors successors_trace(struct graph *graph,
				   const struct relocation *relocation,
				   bool modules_too);

/* The successors of `name` in a list in `home`; NULL if it has no instances. */
const struct vertices *successors_of(const struct successors *successors,
				     const struct state_module *home,
				     const struct vertex *name);

/*
 * The successors of a name that has no instances, such as an ephemeral
 * resource's. It goes with its module: if module.a becomes module.b, then
 * module.a.ephemeral.t.x becomes module.b.ephemeral.t.x. The result is never
 * empty, and is `name` itself if nothing shows a better one.
 */
const struct vertices *successors_of_absent(struct successors *successors,
					    const struct state_module *home,
					    struct vertex *name);

#endif
