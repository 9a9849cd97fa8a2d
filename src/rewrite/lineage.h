#ifndef TF_REWRITE_LINEAGE_H
#define TF_REWRITE_LINEAGE_H

#include "move/relocation.h"
#include "state/join.h"

/*
 * A lineage for the new state that `relocation` makes out of `origins`. The same
 * input gives the same one, and it is none of theirs.
 */
const char *lineage_derive(struct arena *arena, const struct states *origins,
			   const struct relocation *relocation);

#endif
