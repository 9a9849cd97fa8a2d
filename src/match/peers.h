#ifndef TF_MATCH_PEERS_H
#define TF_MATCH_PEERS_H

#include "match/model.h"

/* Which instances of a block some keys choose, whole or by their words. */

/* The instances of one block within one module instance: a reference's range. */
struct peers {
	struct nodes members;
	size_t first_level; /* of the block's levels: those before it are shared */
	struct map by_label, by_name;
};

struct keys {
	VEC(struct key) list;
};

/* What some keys choose among peers. */
struct chosen {
	struct nodes nodes;
	bool is_exact;	   /* by whole keys, and not by pieces of them */
	bool is_by_number; /* a piece of a key is taken for an index */
};

/* The module instance at `depth` around `node`. */
const struct scope *scope_at(const struct node *node, size_t depth);

/* NULL if the block has no instance in `scope`. */
const struct peers *peers_in(struct matcher *m, const struct block *block,
			     const struct scope *scope);

/* The result is in the scratch arena, and empty if too many fit. */
struct chosen choose(struct matcher *m, const struct peers *peers,
		     const struct keys *keys, bool by_name_too);

/* The holder's keys below the module that it shares, or else all of them. */
struct keys own_keys(struct arena *scratch, const struct node *holder,
		     size_t depth);

/* The words of its last key and of its name, by which it may be chosen; or 0. */
uint64_t last_key_words(const struct node *node);
uint64_t name_words(const struct node *node);

#endif
