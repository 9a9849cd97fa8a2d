#ifndef TF_CONVERT_COUNTING_H
#define TF_CONVERT_COUNTING_H

#include "config/config.h"

/* What a block's count runs over, and how its code uses the index. */

struct condition {
	const struct hcl *node;
	bool is_negated; /* as in `off ? 0 : 3` */
};

struct counting {
	const struct declaration *block;
	const struct hcl *attribute;
	enum {
		COUNTS_A_TOGGLE, /* 0 or 1 */
		COUNTS_ITEMS,	 /* length(over) */
		COUNTS_A_NUMBER, /* `over` itself */
	} kind;
	const struct hcl *over;
	struct str identity; /* the same wherever it is the same value */
	VEC(struct condition)
	conditions; /* without which it is 0, from the outside in */
	const struct declaration *via; /* the block in length(that block) */
	struct declarations
		neighbours; /* of an equal literal count: the one indexes the other */
};

/* The counts of a whole configuration. */
struct census {
	struct arena *arena;
	const struct config *config;
	VEC(struct counting *) all;
	struct map by_block, by_identity;
	struct map
		imports; /* for each block: the import blocks whose target is, or is in, it */
};

struct census *census_take(struct arena *arena, const struct config *config);

/* NULL if it has no count. */
const struct counting *counting_of(const struct census *census,
				   const struct declaration *block);

static inline bool counts_a_literal(const struct counting *counting)
{
	return counting->kind == COUNTS_A_NUMBER &&
	       hcl_whole_number(counting->over) >= 0;
}

static inline bool is_count_index(const struct hcl *node)
{
	return hcl_is_pair(hcl_bare(node), "count", "index");
}

bool uses_count_index(const struct hcl *root);

/* LIST, if `node` is LIST[count.index] or element(LIST, count.index); else NULL. */
const struct hcl *list_indexed(const struct hcl *node);

/*
 * If `node` takes the item of the collection that is counted over: the function
 * around the collection, such as keys, or "" for none. Otherwise absent.
 */
struct str item_wrapper(struct arena *scratch, const struct counting *counting,
			const struct hcl *node);

/* The same, but the first list of a concat(), as in element(concat(x.*.id, [""]), count.index). */
const struct hcl *first_list_indexed(const struct hcl *node);

/*
 * The block, if `node` takes its instance at count.index, as x[count.index] and
 * element(x[*].id, count.index) do. `*head` is then `x` or `x[*]`.
 */
const struct declaration *block_indexed(const struct folder *folder,
					const struct hcl *node,
					const struct hcl **head);

/* What `node` names in an import's target, as module.m.t.x does; or NULL. */
const struct declaration *block_addressed(struct arena *scratch,
					  const struct folder *folder,
					  const struct hcl *node);

struct imports {
	VEC(struct import) list;
};

struct import {
	const struct folder *folder;
	const struct hcl *block;
};

#endif
