/* Prepares records for showing in a table, and counts them by action. */

#include "emit/rows.h"

#include "base/map.h"
#include "base/unicode.h"
#include "json/text.h"

struct total {
	struct str action;
	size_t count;
};

struct str visible(struct arena *arena, struct str text)
{
	struct buf shown = { .arena = arena };

	unicode_add_visible(&shown, text);
	return buf_str(&shown);
}

/* `network: aws_vpc.main`, or just the address if there is no state name. */
static struct str in_state(struct arena *arena, struct str address,
			   struct str state)
{
	struct buf text = { .arena = arena };

	if (address.len && state.ptr) {
		unicode_add_visible(&text, state);
		buf_puts(&text, ": ");
	}
	unicode_add_visible(&text, address);
	return buf_str(&text);
}

static struct str end_of(struct arena *arena, const struct addr *addr,
			 struct str state)
{
	return in_state(arena, addr ? addr_str(arena, addr) : NO_STR, state);
}

/* The action as --reverse shows it. */
static struct str undoing(struct str action)
{
	if (str_is(action, "add"))
		return STR("remove");
	return str_is(action, "remove") || str_is(action, "forget") ? STR("add")
								    : action;
}

static struct row row_of(struct arena *arena, const struct change *change,
			 bool reverse)
{
	const struct json *nearest =
		json_first(json_expand(arena, change->candidates));
	struct str ends[] = { end_of(arena, change->from, change->state),
			      end_of(arena, change->to,
				     is_transfer(change) ? change->to_state
							 : change->state) };

	if (!change->from && !change->to)
		ends[0] = ends[1] = visible(arena, change->state);
	return (struct row){
		.record = change,
		.action = visible(arena, reverse ? undoing(change->action)
						 : change->action),
		.from = ends[reverse],
		.to = ends[!reverse],
		.nearest = in_state(
			arena, json_string(json_get(nearest, STR("address"))),
			json_string(json_get(nearest, STR("state")))),
		.changed = json_expand(arena, change->changed),
		.differing = json_get(nearest, STR("changed")),
	};
}

static bool is_plain_creation(const struct change *change)
{
	return str_is(change->action, "unmatched") && !change->from &&
	       json_is_empty(change->candidates);
}

struct rows rows_of(struct arena *arena, const struct changes *changes,
		    bool reverse)
{
	struct map by_action = { .arena = arena };
	struct rows rows = { 0 };

	VEC_EACH_PTR (const struct change *change, *changes) {
		struct row row = row_of(arena, change, reverse);
		struct total *total;

		if (is_plain_creation(row.record))
			row.action = STR("creation");
		else
			VEC_ADD(arena, rows, row);
		total = MAP_ENSURE(&by_action, row.action, struct total);
		total->action = row.action;
		if (!total->count++)
			VEC_ADD(arena, rows.totals, total);
	}
	return rows;
}

void rows_write_totals(struct buf *out, const struct rows *rows,
		       void (*add_action)(struct buf *, struct str))
{
	if (!rows->totals.count)
		buf_puts(out, "0 moves");
	for (size_t i = 0; i < rows->totals.count; i++) {
		const struct total *total = rows->totals.items[i];

		buf_printf(out, "%s%zu ", i ? ", " : "", total->count);
		add_action(out, total->action);
		if (total->count > 1 && !str_is(total->action, "unmatched"))
			buf_putc(out, 's');
	}
}
