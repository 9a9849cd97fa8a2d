#ifndef TF_EMIT_FORMATS_H
#define TF_EMIT_FORMATS_H

#include "emit/order.h"

/* Each appends a whole file. A printed address has no control characters. */

void format_hcl(struct buf *out, const struct single_moves *moves);
void format_json(struct buf *out, const struct single_moves *moves);
void format_sh(struct buf *out, const struct single_moves *moves);
void format_tfmigrate(struct buf *out, const struct single_moves *moves);

/* A table of all the records, moves or not, with totals. */
void format_text(struct buf *out, const struct changes *changes, bool reverse,
		 bool colour);

/* The same for a pull request, with the assumed moves and the unmatched apart. */
void format_markdown(struct buf *out, const struct changes *changes,
		     bool reverse);

/* Append `text` as a code span of Markdown. */
void markdown_code(struct buf *out, struct str text);

#endif
