#ifndef TF_EMIT_ROWS_H
#define TF_EMIT_ROWS_H

#include "json/tree.h"
#include "record/read.h"

/* Records as the tables show them. No text here has a control character. */

struct row {
	const struct change *record;
	struct str action;
	struct str from, to, nearest; /* each with its state; or empty */
	/* Lists of paths, as the record has them: for the move, and for the nearest. */
	const struct json *changed, *differing;
};

struct rows {
	VEC(struct row);
	VEC(struct total *) totals;
};

/* A creation that no old object could be is counted, but gets no row. */
struct rows rows_of(struct arena *arena, const struct changes *changes,
		    bool reverse);

/* Append such as `3 moves, 1 unmatched`, with `add_action` for each word. */
void rows_write_totals(struct buf *out, const struct rows *rows,
		       void (*add_action)(struct buf *, struct str));

/* `text` with escapes for what a terminal would not show. */
struct str visible(struct arena *arena, struct str text);

#endif
