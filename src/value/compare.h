#ifndef TF_VALUE_COMPARE_H
#define TF_VALUE_COMPARE_H

#include "value/walk.h"

/*
 * Values are equal whatever their layout, escapes, spelling of numbers or order
 * of members. These may sort the members of objects.
 */

/* Either may be NULL, which equals only NULL. */
bool value_equal(struct arena *scratch, struct json *a, struct json *b);

/* The same for scanned spans, of which an absent one counts as null. */
bool value_spans_equal(struct arena *scratch, struct str a, struct str b);

struct value_comparer {
	struct arena *scratch;
	bool members_whole; /* do not look inside the roots' members */
	/* One side may be NULL. The trail leads to a side that is not. */
	void (*report)(void *context, const struct trail *trail,
		       struct json *before, struct json *after);
	void *context;
};

/*
 * Report where two objects differ, in order of name. A container with a name
 * in it that is not cleared is reported as a whole.
 */
void value_compare(const struct value_comparer *comparer, struct json *before,
		   struct json *after);

/* A scalar as text to compare, and never to show. JSON in a string loses its layout. */
struct str comparable_text(struct arena *scratch, const struct json *value);

#endif
