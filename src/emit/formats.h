#ifndef TF_EMIT_FORMATS_H
#define TF_EMIT_FORMATS_H

#include "emit/order.h"

/*
 * The output formats of tfmoves-emit. Each function appends a complete file. A
 * printed address has no control characters.
 */

void format_hcl(struct buf *out, const struct single_moves *moves);
void format_json(struct buf *out, const struct single_moves *moves);
void format_sh(struct buf *out, const struct single_moves *moves);
void format_tfmigrate(struct buf *out, const struct single_moves *moves);

/* A table of all the records, moves or not, with totals. */
void format_text(struct buf *out, const struct changes *changes, bool reverse,
		 bool colour);

/*
 * The same in Markdown, for a pull request. Assumed moves and unmatched objects
 * get tables of their own.
 */
void format_markdown(struct buf *out, const struct changes *changes,
		     bool reverse);

/* Append `text` as a code span of Markdown. */
void markdown_code(struct buf *out, struct str text);

#endif
