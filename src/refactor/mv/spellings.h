#ifndef TF_REFACTOR_MV_SPELLINGS_H
#define TF_REFACTOR_MV_SPELLINGS_H

#include "config/follow.h"

/* From a for_each back to the places where its keys are written. */

struct spelling {
	/* A literal string or key; or, with `stops_at_loops`, a `for` that computes the keys. */
	const struct hcl *node;
	const struct folder *folder;
	size_t depth; /* of the outermost module on the way that had a say */
};

VEC_TYPE(spellings, struct spelling);

/* Start with the first three members set, and `known` as `{ .arena = a }`. */
struct speller {
	struct arena *arena;
	const struct config *config;
	const struct map *keys; /* those that are sought; NULL for all */
	bool stops_at_loops;
	struct map known;
	struct declarations variables; /* that were followed */
	size_t steps;
};

/* Where the keys of the map or the set `node` are written, for the calls of `scope`. */
const struct spellings *spellings_of(struct speller *s, struct scope scope,
				     const struct hcl *node);

#endif
