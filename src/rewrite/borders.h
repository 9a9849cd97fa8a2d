#ifndef TF_REWRITE_BORDERS_H
#define TF_REWRITE_BORDERS_H

#include "move/relocation.h"
#include "rewrite/graph.h"

/*
 * The edges that an extract or a merge must cut. Terraform binds an edge by name,
 * so one to something that was left behind would bind to any namesake.
 */
struct borders {
	const struct relocation *relocation;
	bool *leaves_behind; /* by module: something inside it, in an extract */
	struct map held, reported; /* the former has each part's names */
};

/* By position, the modules in which an extract leaves an object behind. */
bool *modules_with_remains(struct arena *arena,
			   const struct relocation *relocation);

/* Mark, by position, a module and those around it. */
void mark_outwards(bool *marks, const struct state_module *module);

/* In a merge, this also marks the vertices that several parts have as received. */
struct borders borders_find(struct graph *graph,
			    const struct relocation *relocation);

/*
 * Whether to drop the edge to `name` from an object of `entry`; if so, it warns.
 * `is_kept` says whether the name means anything that the new state has.
 */
bool border_cuts(struct borders *borders, const struct entry *entry,
		 const struct vertex *name, bool is_kept, struct error *err);

#endif
