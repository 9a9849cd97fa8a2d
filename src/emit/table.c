/* format_text() of formats.h: an aligned table for a terminal. */

#include "base/unicode.h"
#include "emit/formats.h"
#include "emit/rows.h"
#include "json/text.h"

/* One very long address should not push all the others apart. */
#define MAX_COLUMN_WIDTH 120

static void add_paths(struct buf *note, const struct json *paths)
{
	JSON_EACH (path, paths) {
		buf_puts(note, path != paths->child ? ", "
			       : note->len	    ? "; changed: "
						    : "changed: ");
		buf_add(note, json_string(path));
	}
}

static struct str note_of(struct arena *arena, const struct row *row)
{
	struct str doubt = json_string_of(arena, row->record->doubt);
	struct buf note = { .arena = arena };

	buf_add(&note, json_string_of(arena, row->record->why));
	if (row->record->is_assumed)
		buf_puts(&note, note.len ? ", assumed" : "assumed");
	add_paths(&note, row->changed);
	if (row->nearest.len) {
		buf_printf(&note, "nearest: %.*s", STR_ARG(row->nearest));
		add_paths(&note, row->differing);
	}
	if (row->record->is_assumed && doubt.len)
		buf_printf(&note, ". %.*s", STR_ARG(doubt));
	return visible(arena, buf_str(&note));
}

static const char *colour_of(struct str action)
{
	if (str_is(action, "move") || str_is(action, "transfer"))
		return "\033[36m";
	if (str_is(action, "add"))
		return "\033[32m";
	return str_is(action, "remove") ? "\033[31m" : "\033[33m";
}

static void widen(size_t *column, struct str cell)
{
	size_t width = unicode_width(cell);

	if (width > *column && width <= MAX_COLUMN_WIDTH)
		*column = width;
}

/* Fill the rest of the column after `cell`, and the gap to the next. */
static void pad(struct buf *out, struct str cell, size_t column)
{
	size_t width = unicode_width(cell);

	buf_repeat(out, ' ', 2 + (width < column ? column - width : 0));
}

void format_text(struct buf *out, const struct changes *changes, bool reverse,
		 bool colour)
{
	struct rows rows = rows_of(out->arena, changes, reverse);
	size_t actions = 0, sources = 0, targets = 0;

	VEC_EACH_PTR (struct row *row, rows) {
		row->from = row->from.len ? row->from : STR("-");
		row->to = row->to.len ? row->to : STR("-");
		widen(&actions, row->action);
		widen(&sources, row->from);
		widen(&targets, row->to);
	}
	VEC_EACH_PTR (const struct row *row, rows) {
		struct str note = note_of(out->arena, row);

		buf_puts(out, colour ? colour_of(row->action) : "");
		buf_add(out, row->action);
		buf_puts(out, colour ? "\033[0m" : "");
		pad(out, row->action, actions);
		buf_add(out, row->from);
		pad(out, row->from, sources);
		buf_printf(out, "->  %.*s", STR_ARG(row->to));
		if (note.len)
			pad(out, row->to, targets);
		buf_printf(out, "%.*s\n", STR_ARG(note));
	}
	buf_puts(out, "total: ");
	rows_write_totals(out, &rows, buf_add);
	buf_putc(out, '\n');
}
