#ifndef TF_REFACTOR_MV_REKEYER_H
#define TF_REFACTOR_MV_REKEYER_H

#include "refactor/mv/request.h"

/* What keys.c, keys_by.c and spellings.c share, to change for_each keys. */

/*
 * In spellings.c, which finds where the keys of a for_each are written. For
 * `for_each = var.users`, that may be the key bob in a call's
 * `users = { bob = ... }`, in a default or in a .tfvars file.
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

/* In keys.c. */

/* A block with for_each, on one path of calls. */
struct follower {
	const struct declaration *block;
	const struct call_path *path;
	const struct spellings *spellings; /* of its keys */
	bool follows;			   /* its keys change */
};

struct rekeyer {
	struct editor *e;
	const struct declaration *block; /* the one that the user named */
	/* For --by: the `for` that computes the block's keys; or NULL. */
	const struct hcl *loop;
	struct strings old_keys;
	struct map new_keys; /* a struct str under each old key */
	/* The old keys and the new ones. */
	struct map sought;
	struct map seen; /* for --by: the old keys of each root, by its path */
	struct speller speller;
	/* The places where a key is to be changed. */
	struct spellings spellings;
	/*
	 * The nodes of those places, and the results of spellings_of() that
	 * have been added to them.
	 */
	struct map taken;
	/*
	 * The blocks whose keys change, including the one that the user named.
	 */
	VEC(const struct follower *) followers;
};

/* Note that the key `from` becomes `to`. */
void key_add(struct rekeyer *k, struct str from, struct str to);

/* Whether the keys of that map, set or block change. */
bool is_rekeyed(struct rekeyer *k, const struct folder *folder,
		const struct hcl *collection);

/* Given the key in m[key] or lookup(m, key), return m. Otherwise NULL. */
const struct hcl *collection_indexed_by(const struct hcl *key);

/* In keys_by.c. */

/*
 * Add the new keys that --by gives in the states. Set `loop` if a `for`
 * computes the keys, so that the loop must change instead of literals.
 */
int keys_read(struct rekeyer *k, const struct rule *rule,
	      const struct mover *m);

/* The old keys that a root's states have. There may be duplicates. */
struct strings *keys_seen(struct rekeyer *k, const struct folder *root);

/*
 * If a `for` computes the keys, give it the new key expression. Then replace
 * each use of each.key as a value by the old expression, or refuse.
 */
int keys_remake(struct rekeyer *k, const struct rule *rule);

#endif
