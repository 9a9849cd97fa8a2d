#ifndef TF_REFACTOR_CONVERT_COUNT_H
#define TF_REFACTOR_CONVERT_COUNT_H

#include "refactor/convert/view.h"

/* What a count says: a list or a number, and the conditions under which it is not 0. */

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
	COUNTS_TOGGLE,
};

struct count {
	enum counted kind;
	struct conditions conditions;
	struct view view; /* of the list, or of the block whose length it is */
	/* As locals give it. A count of a list may have one too: the n in `count = var.n` beside element(list, count.index). */
	const struct hcl *number;
};

struct count count_read(struct arena *arena, const struct folder *folder,
			const struct hcl *node);

/* What is the same for all counts of one number; absent for a literal, which is only equal by chance. */
struct str number_identity(struct arena *arena, const struct count *count);

/* The operand of a condition that only asks whether it is more than 0; or NULL. */
const struct hcl *tested_for_zero(const struct hcl *node);

#endif
