/*
 * The census: every block with a count, and which blocks count the same thing.
 */
#ifndef TF_REFACTOR_CONVERT_CENSUS_H
#define TF_REFACTOR_CONVERT_CENSUS_H

#include "refactor/convert/count.h"

VEC_TYPE(countings, struct counting *);

/* One block with a count. */
struct counting {
	const struct declaration *block;
	const struct hcl *attribute; /* its count */
	/* If `tied`, the count of that block, with the conditions of both. */
	struct count count;
	/* With count = length(aws_subnet.a), that other block; else NULL. */
	struct counting *tied;

	/* How it reads its list: ORDER_OWN, ORDER_SORTED or ORDER_REVERSED. */
	enum order order;
	struct nodes indexes;	     /* each count.index in the block */
	VEC(struct access) accesses; /* those indexed by count.index */
	/* All blocks that count the same number, or NULL if it counts none. */
	struct countings *same_number;
	/*
	 * Its "family": all blocks that count the same list, in this module or
	 * in one that the list is passed to. NULL unless it counts a list.
	 */
	struct countings *family;
};

struct census {
	const struct config *config;
	struct countings all; /* by folder, callers first */
	struct map by_block;
	/* The family of each list that a block counts, by its identity. */
	struct map counted;
	/*
	 * By a list's identity: the blocks that use count.index, and whose
	 * count is computed from its length, as in count = 2 *
	 * length(var.zones).
	 */
	struct map by_length;
};

struct census *census_take(struct arena *arena, const struct config *config);

/* NULL for a block without a count. */
static inline struct counting *counting_of(const struct census *census,
					   const struct declaration *block)
{
	return map_get(&census->by_block, BYTES_OF(block));
}

#endif
