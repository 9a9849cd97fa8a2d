/* format_text() of formats.h: an aligned table for a terminal. */

#include "base/unicode.h"
#include "emit/formats.h"
#include "emit/rows.h"
#include "json/text.h"

/* One very long address should not push all the others apart. */
#define MAX_COLUMN_WIDTH 120

enum {
	ACTION,
	FROM,
	TO,
	NOTE,
	COLUMNS
};

struct line {
	struct str cells[COLUMNS];
};

static void add_paths(struct buf *note, const struct json *paths)
{
	for (const struct json *path = json_first(paths); path;
	     path = path->next) {
		buf_puts(note, path != paths->child ? ", "
			       : note->len	    ? "; changed: "
						    : "changed: ");
		buf_add(note, json_string(path));
	}
}

static struct line line_of(struct arena *arena, const struct row *row)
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
	return (struct line){ { row->action,
				row->from.len ? row->from : STR("-"),
				row->to.len ? row->to : STR("-"),
				visible(arena, buf_str(&note)) } };
}

static const char *colour_of(struct str action)
{
	if (str_is(action, "move") || str_is(action, "transfer"))
		return "\033[36m";
	if (str_is(action, "add"))
		return "\033[32m";
	return str_is(action, "remove") ? "\033[31m" : "\033[33m";
}

static void write_line(struct buf *out, const struct line *line,
		       const size_t *widths, bool colour)
{
	static const char *const gaps[] = { "  ", "  ->  ", "  " };
	size_t last = line->cells[NOTE].len ? NOTE : TO;

	for (size_t i = 0; i <= last; i++) {
		size_t width = unicode_width(line->cells[i]);

		if (colour && i == ACTION)
			buf_printf(out, "%s%.*s\033[0m",
				   colour_of(line->cells[i]),
				   STR_ARG(line->cells[i]));
		else
			buf_add(out, line->cells[i]);
		if (i == last)
			break;
		buf_repeat(out, ' ', width < widths[i] ? widths[i] - width : 0);
		buf_puts(out, gaps[i]);
	}
	buf_putc(out, '\n');
}

void format_text(struct buf *out, const struct changes *changes, bool reverse,
		 bool colour)
{
	struct rows rows = rows_of(out->arena, changes, reverse);
	struct line *lines = NEW(out->arena, struct line, rows.count);
	size_t widths[COLUMNS] = { 0 };

	for (size_t i = 0; i < rows.count; i++) {
		lines[i] = line_of(out->arena, &rows.items[i]);
		for (size_t j = 0; j < NOTE; j++) {
			size_t width = unicode_width(lines[i].cells[j]);

			if (width > widths[j] && width <= MAX_COLUMN_WIDTH)
				widths[j] = width;
		}
	}
	for (size_t i = 0; i < rows.count; i++)
		write_line(out, &lines[i], widths, colour);
	buf_puts(out, "total: ");
	rows_write_totals(out, &rows, buf_add);
	buf_putc(out, '\n');
}
