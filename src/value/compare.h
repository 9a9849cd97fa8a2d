#ifndef TF_VALUE_COMPARE_H
#define TF_VALUE_COMPARE_H

#include "value/walk.h"

/*
 * Comparing values. Two values are equal whatever their layout, escapes,
 * spelling of numbers or order of members. These functions may sort the members
 * of the objects that they are given.
 */

/* Either may be NULL, which equals only NULL. */
bool value_equal(struct arena *scratch, struct json *a, struct json *b);

/* The same for two spans of valid JSON. An absent span counts as null. */
bool value_spans_equal(struct arena *scratch, struct str a, struct str b);

struct value_comparer {
	struct arena *scratch;
	/* Report top-level attributes only, and no paths inside them. */
	bool is_shallow;
	/*
	 * Called for each difference. `before` or `after` is NULL if that side
	 * lacks the value; `trail` leads to a side that has it.
	 */
	void (*report)(void *context, const struct trail *trail,
		       struct json *before, struct json *after);
	void *context;
};

/*
 * Report where two objects differ, in order of name. A container that is secret
 * or has a secret key is reported as one difference, so that no path gives the
 * key away.
 */
void value_compare(const struct value_comparer *comparer, struct json *before,
		   struct json *after);

/*
 * A scalar as text to compare, and never to show. A string that holds JSON,
 * such as an IAM policy, is made canonical so that its layout does not count.
 */
struct str comparable_text(struct arena *scratch, const struct json *value);

#endif
