#ifndef TF_REFACTOR_MV_REKEYER_H
#define TF_REFACTOR_MV_REKEYER_H

#include "refactor/mv/request.h"
#include "refactor/mv/spellings.h"

/* What keys.c and keys_by.c share. */

struct rekeyer {
	struct editor *e;
	const struct declaration *block; /* the one that the user named */
	struct strings old_keys;
	struct map new_keys; /* a struct str under each old key */
	struct map sought;   /* both kinds */
	struct map seen; /* for --by: the old keys of each root, by its path */
	struct speller speller;
	struct spellings spellings; /* that change */
	struct map taken;	    /* their nodes */
	VEC(struct follower {
		const struct declaration *block;
		const struct call_path *path;
	}) followers; /* the named block among them */
};

void key_add(struct rekeyer *k, struct str from, struct str to);

/* Whether the keys of that map, set or block change. */
bool is_rekeyed(struct rekeyer *k, const struct folder *folder,
		const struct hcl *collection);

/* The m of m[key] or lookup(m, key); or NULL. */
const struct hcl *collection_indexed_by(const struct hcl *key);

/* In keys_by.c. Add the keys that --by gives in the states, and choose between new keys and a new loop. */
int keys_read(struct rekeyer *k, const struct rule *rule,
	      const struct evidences *evidences);

/* The old keys that a root's states have. */
struct strings keys_seen(struct rekeyer *k, const struct folder *root);

/* Give the loop that makes the keys its new expression, if there is one, and keep what each.key stood for. */
int keys_remake(struct rekeyer *k, const struct rule *rule);

#endif
