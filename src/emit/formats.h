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

/* In evidence.c. Puts into words why the matcher proposed a move. */

/* The reason for a move, to be shown as `words` followed by `leader`. */
struct grounds {
	/* Our own phrase; empty if the record has no reason that we know. */
	const char *words;
	/* The leader's address, if any. It is not yet escaped for showing. */
	struct str leader;
};

struct grounds grounds_of(struct arena *arena, const struct change *record);

/* The one-line comment for an assumed or withheld move: reason and doubt. */
struct str assumption(struct arena *arena, const struct change *record);

#endif
