#ifndef TF_REWRITE_BORDERS_H
#define TF_REWRITE_BORDERS_H

#include "move/relocation.h"
#include "rewrite/graph.h"

/*
 * Finds the dependencies that an extract or a merge must drop because they
 * would cross the border between two states. Terraform resolves a dependency by
 * name. So one on aws_vpc.main, when that VPC is in another state, would attach
 * to any other resource that is called aws_vpc.main.
 */

struct borders {
	const struct relocation *relocation;
	/* By module position: an extract leaves some object in it behind. */
	bool *leaves_behind;
	/* In a merge: each name with each state that has it, and by itself. */
	struct map names;
	struct map reported; /* the dependencies that have had a warning */
};

/* By position, the modules in which an extract leaves an object behind. */
bool *modules_with_remains(struct arena *arena,
			   const struct relocation *relocation);

/* Set `marks`, by position, for a module and for the modules around it. */
void mark_outwards(bool *marks, const struct state_module *module);

/*
 * In a merge, this also sets `received` on each vertex that several states
 * have, since joining their dependencies may make a cycle.
 */
struct borders borders_find(struct graph *graph,
			    const struct relocation *relocation);

/*
 * Whether to drop the dependency of an object of `entry` on `name`; if so, this
 * warns. `is_kept` says whether the name refers to anything in the new state.
 */
bool border_cuts(struct borders *borders, const struct entry *entry,
		 const struct vertex *name, bool is_kept, struct error *err);

#endif
