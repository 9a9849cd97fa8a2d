#ifndef TF_EMIT_ROWS_H
#define TF_EMIT_ROWS_H

#include "json/tree.h"
#include "record/read.h"

/*
 * Records as rows, for table.c and markdown.c. No `struct str` here has a
 * control character.
 */

struct row {
	const struct change *record;
	struct str action;
	/*
	 * Addresses, each with its state's name if it has one; or empty.
	 * `nearest` is the best candidate for an unmatched object.
	 */
	struct str from, to, nearest;
	/*
	 * Lists of paths, not yet escaped: those that change in the move, and
	 * those that differ from `nearest`.
	 */
	const struct json *changed, *differing;
};

struct rows {
	VEC(struct row);
	VEC(struct total *) totals;
};

/*
 * One row for each record, with totals by action. An unmatched new object with
 * no candidate is only counted, as a "creation".
 */
struct rows rows_of(struct arena *arena, const struct changes *changes,
		    bool reverse);

/*
 * Append a text such as `3 moves, 1 unmatched`. `add_action` appends each
 * action's name.
 */
void rows_write_totals(struct buf *out, const struct rows *rows,
		       void (*add_action)(struct buf *, struct str));

/* `text` with escapes for what a terminal would not show. */
struct str visible(struct arena *arena, struct str text);

#endif
