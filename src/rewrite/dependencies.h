#ifndef TF_REWRITE_DEPENDENCIES_H
#define TF_REWRITE_DEPENDENCIES_H

#include "rewrite/graph.h"
#include "rewrite/shared.h"

/* What dependencies.c shares with the two files that it asks about names. */

struct rewriter {
	struct arena *arena, scratch; /* for the new lists, and for the work */
	const struct relocation *relocation;
	struct graph graph;
	struct error *err;

	/* By instance position: its new block; NULL if it is forgotten. */
	struct vertex **owners;
	/*
	 * Each maps a module instance and a name to `struct vertices`: the new
	 * blocks of the name's instances; the new calls of a call; and the
	 * cached results of successors_of_absent().
	 */
	struct map by_scope, module_calls, absent;
	const struct module_fate *fates; /* found when first needed */

	/* By module position: an extract leaves some object in it behind. */
	const bool *leaves_behind;
	/* In a merge: each name with each state that has it, and by itself. */
	struct map merged_names;
	struct map reported; /* the dependencies that a border has cut */
};

/*
 * In successors.c. The successors of a name in a list of dependencies are the
 * blocks that its instances move to. Such a name has no keys, but inside a
 * module instance it means that instance's own resource: module.m.t.a, seen
 * from module.m[0].t.b, is module.m[0].t.a. That module instance is the name's
 * scope. A forgotten instance counts as never having been in the state.
 */

VEC_TYPE(vertices, struct vertex *);

/*
 * Index the moves, and set `received` on the vertices. With `modules_too`, the
 * successors of a module call are the new blocks of all that was inside it,
 * which depends_on needs.
 */
void successors_trace(struct rewriter *w, bool modules_too);

/* The successors of `name`; NULL if it has no instances. */
const struct vertices *successors_of(const struct rewriter *w,
				     const struct state_module *scope,
				     const struct vertex *name);

/*
 * The successors of a name that has no instances, such as an ephemeral
 * resource's. It goes with its module: if module.a becomes module.b, then
 * module.a.ephemeral.t.x becomes module.b.ephemeral.t.x. The result is never
 * empty, and is `name` itself if nothing shows a better one.
 */
const struct vertices *successors_of_absent(struct rewriter *w,
					    const struct state_module *scope,
					    struct vertex *name);

/*
 * In borders.c. An extract or a merge must drop the dependencies that would
 * cross the border between two states. Terraform resolves a dependency by name.
 * So one on aws_vpc.main, when that VPC is in another state, would attach to
 * any other resource that is called aws_vpc.main.
 */

/*
 * In a merge, this also sets `received` on each vertex that several states
 * have, since joining their dependencies may make a cycle.
 */
void borders_find(struct rewriter *w);

/*
 * Whether to drop the dependency of an object of `entry` on `name`; if so, this
 * warns. `is_kept` says whether the name has successors.
 */
bool border_cuts(struct rewriter *w, const struct entry *entry,
		 const struct state_module *scope, const struct vertex *name,
		 bool is_kept);

#endif
