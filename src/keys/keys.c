/*
 * Goes through the resources and calls that have indexes. For each, table.c
 * lists the attributes, offers.c picks those for --by, and leads.c picks those
 * for --via.
 */

#include "keys/keys.h"

#include "json/text.h"
#include "keys/table.h"
#include "record/write.h"

#define HINTS_OFFERED 3

/* The instances of one resource or call. */
VEC_TYPE(groups, struct subjects);

/* Add a group for each call, if `modules`, or else for each resource. */
static void add_groups(struct arena *arena, struct groups *groups,
		       const struct state *state, bool modules)
{
	for (size_t i = 0; i < subject_count(state, modules); i++) {
		struct subject subject = subject_at(state, modules, i);

		if (!i || !subjects_are_siblings(
				  subject, subject_at(state, modules, i - 1)))
			VEC_ADD(arena, *groups, (struct subjects){ 0 });
		VEC_ADD(arena, groups->items[groups->count - 1], subject);
	}
}

static int compare_groups(const void *left, const void *right)
{
	struct addr a = subject_addr(((const struct subjects *)left)->items[0]);
	struct addr b =
		subject_addr(((const struct subjects *)right)->items[0]);

	return addr_compare(&a, &b);
}

/* Whether the group has an index, and a selector covers some of it. */
static bool is_wanted(struct arena *scratch, const struct subjects *group,
		      const struct selector *selectors, size_t count,
		      struct error *err)
{
	bool indexed = false, selected = !count;

	VEC_EACH (struct subject subject, *group) {
		struct addr addr = subject_addr(subject);

		indexed |= addr_last_key(&addr).kind == KEY_INT;
		for (size_t i = 0; i < count && !selected && !err->fault; i++)
			selected = selector_covers(&selectors[i], scratch,
						   &addr, err) > 0;
	}
	return indexed && selected;
}

/* A secret of any object may have been copied, unmarked, into another. */
static const struct secrets *all_secrets(struct arena *arena,
					 const struct state *state)
{
	struct secrets *secrets = secrets_new(arena);

	state_gather_secrets(state, secrets);
	return secrets;
}

static void begin_with_selector(struct buf *out, struct arena *scratch,
				struct subject subject)
{
	struct addr addr = subject_addr(subject);

	addr = addr_whole(scratch, &addr);
	buf_puts(out, "{\"select\":");
	addr_to_json(out, &(struct buf){ .arena = scratch }, &addr);
}

static void write_advice(struct buf *out, struct arena *scratch,
			 const struct subjects *group,
			 const struct secrets *secrets,
			 const struct handles *ids)
{
	struct table table =
		table_make(scratch, group->items, group->count, secrets);
	struct offers offers = offers_find(scratch, &table);
	struct leads leads = leads_find(scratch, ids, &table, group->items[0]);
	struct str *keys = NEW(scratch, struct str, table.rows);

	begin_with_selector(out, scratch, group->items[0]);
	buf_printf(out, ",\"instances\":%zu,\"candidates\":[", table.rows);
	VEC_EACH (struct offer offer, offers) {
		for (size_t row = 0; row < table.rows; row++)
			keys[row] = offer_key(scratch, offer, row);
		json_separate(out);
		buf_puts(out, "{\"by\":");
		json_quote(out, offer_template(scratch, offer));
		record_add_strings(out, "keys", keys, table.rows);
		buf_putc(out, '}');
	}
	buf_puts(out, "],\"like\":[");
	VEC_EACH (struct lead lead, leads) {
		json_separate(out);
		begin_with_selector(out, scratch, lead.leader);
		json_member(out, "via");
		json_quote(out, lead.via);
		buf_putc(out, '}');
	}
	buf_puts(out, "]}\n");
}

int keys_write_records(struct buf *out, const struct state *state,
		       const struct selector *selectors, size_t selector_count,
		       struct error *err)
{
	const struct secrets *secrets = all_secrets(out->arena, state);
	const struct handles *ids = state_ids(out->arena, state);
	struct arena scratch = { 0 };
	struct groups groups = { 0 };

	add_groups(out->arena, &groups, state, true);
	add_groups(out->arena, &groups, state, false);
	VEC_SORT(groups, compare_groups);
	VEC_EACH_PTR (const struct subjects *group, groups) {
		arena_reset(&scratch);
		if (is_wanted(&scratch, group, selectors, selector_count, err))
			write_advice(out, &scratch, group, secrets, ids);
	}
	arena_release(&scratch);
	return error_status(err);
}

const char *keys_hint(struct arena *arena, const struct state *state,
		      const struct subject *subjects, size_t count)
{
	struct table table =
		table_make(arena, subjects, count, all_secrets(arena, state));
	struct offers found = offers_find(arena, &table);
	struct buf hint = { .arena = arena };

	for (size_t i = 0; i < found.count && i < HINTS_OFFERED; i++) {
		struct str by = offer_template(arena, found.items[i]);

		buf_printf(&hint, "%s--by '%.*s'",
			   i ? ", " : "these would work: ", STR_ARG(by));
	}
	buf_puts(&hint, hint.len ? " (tfstate-keys shows them all)"
				 : "no attribute tells these instances apart; "
				   "use --keys, or {@index} or {@n} in --by");
	return buf_cstr(&hint);
}
