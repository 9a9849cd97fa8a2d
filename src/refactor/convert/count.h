/*
 * Reads a count argument: what it counts, and the conditions under which it is
 * not 0. `var.on ? length(var.names) : 0` counts the list var.names if var.on
 * is true.
 */
#ifndef TF_REFACTOR_CONVERT_COUNT_H
#define TF_REFACTOR_CONVERT_COUNT_H

#include "refactor/convert/view.h"

struct condition {
	const struct hcl *node;
	enum {
		IF_TRUE,
		IF_FALSE,
		IF_ONE /* it is a flag that multiplies the count */
	} test;
};

VEC_TYPE(conditions, struct condition);

enum counted {
	COUNTS_NUMBER,
	COUNTS_LIST,
	/* The count is only ever 0 or 1. */
	COUNTS_TOGGLE,
};

struct count {
	enum counted kind;
	struct conditions conditions;
	struct view view; /* of the list, or of the block whose length it is */
	/*
	 * The number that is counted, with locals followed. A count of a list
	 * may have one too: var.n in `count = var.n` beside element(list,
	 * count.index).
	 */
	const struct hcl *number;
};

struct count count_read(struct arena *arena, const struct folder *folder,
			const struct hcl *node);

/* The x in x > 0, x != 0, x == 0, x >= 1 or x < 1; else NULL. */
const struct hcl *tested_for_zero(const struct hcl *node);

/*
 * Whether the name is that of sizes, types or the like, which many objects
 * share, and which change in place. Such a list is no source of keys.
 */
bool is_list_of_settings(struct arena *scratch, struct str name);

#endif
