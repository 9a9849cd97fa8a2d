#ifndef TF_CONVERT_EDITOR_H
#define TF_CONVERT_EDITOR_H

#include "convert/converter.h"

/* Writes code again, with the uses of count.index and the references to members replaced. */
struct editor {
	struct converter *c;
	const struct folder *folder;
	const struct member *member; /* whose own block this is, or NULL */
	/* For a key inside a loop: whose it is, and the names of the index and the item. */
	const struct member *looping;
	const char *index_name, *item_name;
	const struct hcl
		*indexed; /* the `x` or `x[*]` that becomes x[each.key] */
};

/* A writer that edits into `out`. */
struct hcl_writer editor_writer(struct editor *editor, struct buf *out,
				enum hcl_style style);

/* In references.c: write a reference to a member, if `node` is one. */
bool write_reference(struct hcl_writer *writer, const struct hcl *node);

#endif
