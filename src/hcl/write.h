#ifndef TF_HCL_WRITE_H
#define TF_HCL_WRITE_H

#include "hcl/syntax.h"

/* The text of a tree again, with some nodes replaced. */

enum hcl_style {
	HCL_AS_IT_IS,	 /* byte for byte */
	HCL_ON_ONE_LINE, /* without comments; only a heredoc keeps its lines */
	HCL_AS_A_SIGN, /* the same for any layout of one expression, and not HCL */
};

struct hcl_writer {
	struct buf *out;
	enum hcl_style style;
	/* NULL, or asked first of each node: true if it has written that itself. */
	bool (*replaces)(struct hcl_writer *writer, const struct hcl *node);
	void *context;
};

void hcl_write(struct hcl_writer *writer, const struct hcl *node);

/* The same, in parentheses if an operator or a step beside it would bind otherwise. */
void hcl_write_operand(struct hcl_writer *writer, const struct hcl *node);

/* Whether the steps that `node` ends in include a splat. */
bool hcl_ends_in_splat(const struct hcl *node);

struct str hcl_text(struct arena *arena, const struct hcl *node,
		    enum hcl_style style);

/* Whether two expressions differ only in their layout. */
bool hcl_equal(struct arena *scratch, const struct hcl *a, const struct hcl *b);

/*
 * `text`, some whole blocks, with equals signs and trailing comments lined up as
 * `terraform fmt` does it. Absent if it does not parse.
 */
struct str hcl_align(struct arena *arena, struct str text);

#endif
