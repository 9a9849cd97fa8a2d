#ifndef TF_REWRITE_LINEAGE_H
#define TF_REWRITE_LINEAGE_H

#include "move/relocation.h"
#include "state/join.h"

/* The lineage of a state that an extract or a merge creates. */

/*
 * A lineage for the new state that `relocation` makes out of `origins`. The
 * same input gives the same lineage, which differs from those of the origins.
 */
const char *lineage_derive(struct arena *arena, const struct states *origins,
			   const struct relocation *relocation);

#endif
