#ifndef TF_REFACTOR_CONVERT_CENSUS_H
#define TF_REFACTOR_CONVERT_CENSUS_H

#include "refactor/convert/count.h"

/* Every block with a count, and which of them count the same thing. */

VEC_TYPE(countings, struct counting *);

struct counting {
	const struct declaration *block;
	const struct hcl *attribute; /* its count */
	struct count
		count; /* for `length(x)`, that of x, with the conditions of both */
	struct counting *tied; /* that x */

	enum order
		order; /* in which it reads its list: ORDER_OWN, ORDER_SORTED or ORDER_REVERSED */
	VEC(struct access) accesses; /* whose index is count.index */
	struct countings
		*same_number; /* those with its number, if it has one */
	struct countings *
		family; /* those that count its list, in this module or in one that is given it */
};

struct census {
	const struct config *config;
	struct countings all; /* by folder, callers first */
	struct map by_block;
	struct map
		counted; /* the lists that some block counts, by folder and identity */
	struct map by_length;
};

struct census *census_take(struct arena *arena, const struct config *config);

/* NULL for a block without a count. */
static inline struct counting *counting_of(const struct census *census,
					   const struct declaration *block)
{
	return map_get(&census->by_block, BYTES_OF(block));
}

bool is_counted(struct arena *scratch, const struct census *census,
		const struct folder *folder, const struct view *view);

/* The blocks that use count.index, and whose count is computed from the length of the list that `counting` counts; or NULL. */
const struct countings *counted_by_length(struct arena *scratch,
					  const struct census *census,
					  const struct counting *counting);

#endif
