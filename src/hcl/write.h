#ifndef TF_HCL_WRITE_H
#define TF_HCL_WRITE_H

#include "hcl/syntax.h"

/* Writes a syntax tree back as text, optionally with some nodes replaced. */

enum hcl_style {
	HCL_AS_IT_IS,	 /* byte for byte */
	HCL_ON_ONE_LINE, /* without comments; only a heredoc keeps its lines */
	/*
	 * A key for comparing expressions, which need not be valid HCL. Blanks,
	 * comments and a redundant "${...}" make no difference to it.
	 */
	HCL_CANONICAL,
};

struct hcl_writer {
	struct buf *out;
	enum hcl_style style;
	/*
	 * NULL, or called for each node before it is written. It returns true
	 * if it has written a replacement for the node.
	 */
	bool (*replaces)(struct hcl_writer *writer, const struct hcl *node);
	void *context;
};

void hcl_write(struct hcl_writer *writer, const struct hcl *node);

/*
 * The same, but in parentheses if an operator or an index next to it could
 * change its meaning, as for a + b or x[*].id.
 */
void hcl_write_operand(struct hcl_writer *writer, const struct hcl *node);

/* Whether `node` is a splat with any members and indexes after it. */
bool hcl_ends_in_splat(const struct hcl *node);

struct str hcl_text(struct arena *arena, const struct hcl *node,
		    enum hcl_style style);

/* Whether two expressions differ only in their layout. */
bool hcl_equal(struct arena *scratch, const struct hcl *a, const struct hcl *b);

/*
 * Line up the equals signs and trailing comments in `text`, as `terraform fmt`
 * does. The text must be complete blocks; the result is absent if it does not
 * parse.
 */
struct str hcl_align(struct arena *arena, struct str text);

#endif
