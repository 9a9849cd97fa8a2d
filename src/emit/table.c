/* The table for people, of formats.h. */

#include "base/unicode.h"
#include "emit/formats.h"
#include "json/text.h"
#include "json/tree.h"

/* One very long address should not push all the others apart. */
#define MAX_COLUMN_WIDTH 120

enum {
	ACTION,
	FROM,
	TO,
	NOTE,
	COLUMNS
};

struct row {
	struct str cells[COLUMNS];
};

struct total {
	struct str action;
	size_t count;
};

static struct str visible(struct arena *arena, struct str text)
{
	struct buf shown = { .arena = arena };

	unicode_add_visible(&shown, text);
	return buf_str(&shown);
}

static struct str cell_of(struct arena *arena, const struct addr *addr,
			  struct str state)
{
	if (!addr)
		return STR("-");
	return str_from(
		arena_printf(arena, "%.*s%s%s", STR_ARG(visible(arena, state)),
			     state.ptr ? ": " : "", addr_text(arena, addr)));
}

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

static struct str note_of(struct arena *arena, const struct change *change)
{
	const struct json *nearest =
		json_first(json_expand(arena, change->candidates));
	struct buf note = { .arena = arena };

	buf_add(&note, json_string(json_expand(arena, change->why)));
	if (change->is_assumed)
		buf_puts(&note, note.len ? ", assumed" : "assumed");
	add_paths(&note, json_expand(arena, change->changed));
	if (nearest) {
		struct str state = json_string(json_get(nearest, STR("state")));

		buf_printf(&note, "nearest: %.*s%s%.*s", STR_ARG(state),
			   state.ptr ? ": " : "",
			   STR_ARG(json_string(
				   json_get(nearest, STR("address")))));
		add_paths(&note, json_get(nearest, STR("changed")));
	}
	return visible(arena, buf_str(&note));
}

/* With no old object that it could be, a new one is no trouble. */
static bool is_plain_creation(const struct change *change)
{
	return str_is(change->action, "unmatched") && !change->from &&
	       json_is_void(change->candidates);
}

static struct row row_of(struct arena *arena, const struct change *change,
			 bool reverse)
{
	struct str action = visible(arena, change->action);
	struct str ends[] = { cell_of(arena, change->from, change->state),
			      cell_of(arena, change->to,
				      is_transfer(change) ? change->to_state
							  : change->state) };

	if (change->state.ptr && !change->from && !change->to)
		ends[0] = ends[1] = visible(arena, change->state);
	if (reverse && (str_is(action, "add") || str_is(action, "remove")))
		action = str_is(action, "add") ? STR("remove") : STR("add");
	if (reverse && is_forget(change))
		action = STR("add");
	return (struct row){ { action, ends[reverse], ends[!reverse],
			       note_of(arena, change) } };
}

static const char *colour_of(struct str action)
{
	if (str_is(action, "move") || str_is(action, "transfer"))
		return "\033[36m";
	if (str_is(action, "add"))
		return "\033[32m";
	return str_is(action, "remove") ? "\033[31m" : "\033[33m";
}

static void write_row(struct buf *out, const struct row *row,
		      const size_t *widths, bool colour)
{
	static const char *const gaps[] = { "  ", "  ->  ", "  " };
	size_t last = row->cells[NOTE].len ? NOTE : TO;

	for (size_t i = 0; i <= last; i++) {
		size_t width = unicode_width(row->cells[i]);

		if (colour && i == ACTION)
			buf_printf(out, "%s%.*s\033[0m",
				   colour_of(row->cells[i]),
				   STR_ARG(row->cells[i]));
		else
			buf_add(out, row->cells[i]);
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
	struct row *rows = NEW(out->arena, struct row, changes->list.count);
	struct map by_action = { .arena = out->arena };
	VEC(struct total *) totals = { 0 };
	size_t widths[COLUMNS] = { 0 };

	for (size_t i = 0; i < changes->list.count; i++) {
		struct total *total;

		rows[i] = row_of(out->arena, &changes->list.items[i], reverse);
		if (is_plain_creation(&changes->list.items[i]))
			rows[i] = (struct row){ { STR("creation") } };
		for (size_t j = 0; rows[i].cells[TO].len && j < NOTE; j++) {
			size_t width = unicode_width(rows[i].cells[j]);

			if (width > widths[j] && width <= MAX_COLUMN_WIDTH)
				widths[j] = width;
		}
		total = MAP_ENSURE(&by_action, rows[i].cells[ACTION],
				   struct total);
		total->action = rows[i].cells[ACTION];
		if (!total->count++)
			VEC_ADD(out->arena, totals, total);
	}
	for (size_t i = 0; i < changes->list.count; i++)
		if (rows[i].cells[TO].len)
			write_row(out, &rows[i], widths, colour);
	buf_puts(out, totals.count ? "total: " : "total: 0 moves");
	for (size_t i = 0; i < totals.count; i++) {
		const struct total *total = totals.items[i];
		bool plural =
			total->count > 1 && !str_is(total->action, "unmatched");

		buf_printf(out, "%s%zu %.*s%s", i ? ", " : "", total->count,
			   STR_ARG(total->action), plural ? "s" : "");
	}
	buf_putc(out, '\n');
}
