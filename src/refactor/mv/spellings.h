#ifndef TF_REFACTOR_MV_SPELLINGS_H
#define TF_REFACTOR_MV_SPELLINGS_H

#include "config/follow.h"

/*
 * Finds where the keys of a for_each are written. For `for_each = var.users`,
 * that may be the key bob in a call's `users = { bob = ... }`, in a default or
 * in a .tfvars file.
 */

/* One place where a key is written. */
struct spelling {
	/*
	 * A literal string or key; or, with `stops_at_loops`, a `for` that
	 * computes the keys.
	 */
	const struct hcl *node;
	const struct folder *folder;
	/*
	 * The depth of the outermost module that takes part in choosing the
	 * key; 0 for the root.
	 */
	size_t depth;
};

VEC_TYPE(spellings, struct spelling);

/* A search and its cache. Set `arena`, `config`, `keys` and `known.arena`. */
struct speller {
	struct arena *arena;
	const struct config *config;
	const struct map *keys; /* those that are sought; NULL for all */
	/*
	 * If set, report a `{ for ... }` that computes keys instead of looking
	 * inside it.
	 */
	bool stops_at_loops;
	struct map known;
	struct declarations variables; /* that were followed */
	size_t steps;
};

/*
 * Where the keys of the map or set `node` are written, on the call path of
 * `scope`. The result is cached in `s`.
 */
const struct spellings *spellings_of(struct speller *s, struct scope scope,
				     const struct hcl *node);

#endif
