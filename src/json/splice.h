#ifndef TF_JSON_SPLICE_H
#define TF_JSON_SPLICE_H

#include "base/rope.h"
#include "json/outline.h"

/* Changes the members of a JSON object without reformatting it. */

/*
 * Writes an outlined object again, in its original layout. Between
 * splice_begin() and splice_end(), make one call for each member of the result;
 * a member without a call is dropped. The outline must have a member, and not
 * be sparse.
 */
struct splice {
	struct rope *out;
	const struct outline *outline;
	bool started;
};

struct splice splice_begin(struct rope *out, const struct outline *outline);

/* Write one of the outline's members unchanged. */
void splice_keep(struct splice *splice, const struct outline_field *field);

/* Write a member up to its value, which the caller then adds to the rope. */
void splice_replace(struct splice *splice, const struct outline_field *field);

/* The same for a new member; `name` has its quotes. */
void splice_insert(struct splice *splice, struct str name);

void splice_end(struct splice *splice);

/* What goes before, between and after an array's items: "[ ", ", " and " ]". */
struct array_layout {
	struct str open, between, close;
};

/* The layout of a scanned array that is not empty. */
struct array_layout array_layout_of(struct arena *arena, struct str array);

/* The layout that suits an array which is a member of the outermost object. */
struct array_layout array_layout_in(struct arena *arena,
				    const struct outline *top);

#endif
