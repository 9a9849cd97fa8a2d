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

/* The suggestions for one resource or call. `first` is its first instance. */
struct advice {
	struct addr first;
	size_t rows;
	struct offers offers;
	struct leads leads;
};

struct search {
	struct arena *arena, scratch;
	const struct state *state;
	const struct selector *selectors;
	size_t selector_count;
	const struct secrets *secrets;
	const struct handles *ids;
	VEC(struct advice) found;
	struct error *err;
};

static bool is_wanted(struct search *s, const struct subject *siblings,
		      size_t count)
{
	bool indexed = false, selected = !s->selector_count;

	for (size_t i = 0; i < count; i++) {
		struct addr addr = subject_addr(siblings[i]);

		indexed |= addr_last_key(&addr).kind == KEY_INT;
		for (size_t j = 0;
		     j < s->selector_count && !selected && !s->err->fault; j++)
			selected =
				selector_covers(&s->selectors[j], &s->scratch,
						&addr, s->err) > 0;
	}
	return indexed && selected;
}

static void search_siblings(struct search *s, const struct subject *siblings,
			    size_t count)
{
	struct table table =
		table_make(&s->scratch, siblings, count, s->secrets);

	VEC_ADD(s->arena, s->found,
		(struct advice){
			subject_addr(*siblings), count,
			offers_find(s->arena, &table),
			leads_find(s->arena, s->ids, &table, *siblings) });
}

static void search_all(struct search *s, bool modules)
{
	size_t count = subject_count(s->state, modules);
	struct subject *all = NEW(s->arena, struct subject, count);

	for (size_t i = 0; i < count; i++)
		all[i] = subject_at(s->state, modules, i);
	for (size_t first = 0, end = 0; first < count; first = end) {
		while (end < count &&
		       subjects_are_siblings(all[first], all[end]))
			end++;
		arena_reset(&s->scratch);
		if (is_wanted(s, all + first, end - first))
			search_siblings(s, all + first, end - first);
	}
}

/* A secret of any object may have been copied, unmarked, into another. */
static const struct secrets *all_secrets(struct arena *arena,
					 const struct state *state)
{
	struct secrets *secrets = secrets_new(arena);

	state_gather_secrets(state, secrets);
	return secrets;
}

static void begin_with_selector(struct buf *out, struct buf *text,
				struct addr addr)
{
	addr = addr_whole(out->arena, &addr);
	buf_puts(out, "{\"select\":");
	addr_to_json(out, text, &addr);
}

static void write_advice(struct buf *out, struct buf *text,
			 const struct advice *f)
{
	begin_with_selector(out, text, f->first);
	buf_printf(out, ",\"instances\":%zu,\"candidates\":[", f->rows);
	VEC_EACH_PTR (const struct offer *offer, f->offers) {
		json_separate(out);
		buf_puts(out, "{\"by\":");
		json_quote(out, offer->by);
		record_add_strings(out, "keys", offer->keys, f->rows);
		buf_putc(out, '}');
	}
	buf_puts(out, "],\"like\":[");
	VEC_EACH_PTR (const struct lead *lead, f->leads) {
		json_separate(out);
		begin_with_selector(out, text, subject_addr(lead->leader));
		json_member(out, "via");
		json_quote(out, lead->via);
		buf_putc(out, '}');
	}
	buf_puts(out, "]}\n");
}

static int compare_advice(const void *a, const void *b)
{
	return addr_compare(&((const struct advice *)a)->first,
			    &((const struct advice *)b)->first);
}

int keys_write_records(struct buf *out, const struct state *state,
		       const struct selector *selectors, size_t selector_count,
		       struct error *err)
{
	struct arena *arena = out->arena;
	struct buf text = { .arena = arena };
	struct search s = { .arena = arena,
			    .state = state,
			    .selectors = selectors,
			    .selector_count = selector_count,
			    .secrets = all_secrets(arena, state),
			    .ids = state_ids(arena, state),
			    .err = err };

	search_all(&s, true);
	search_all(&s, false);
	VEC_SORT(s.found, compare_advice);
	VEC_EACH_PTR (const struct advice *advice, s.found)
		write_advice(out, &text, advice);
	arena_release(&s.scratch);
	return error_status(err);
}

const char *keys_hint(struct arena *arena, const struct state *state,
		      const struct subject *subjects, size_t count)
{
	struct table table =
		table_make(arena, subjects, count, all_secrets(arena, state));
	struct offers found = offers_find(arena, &table);
	struct buf hint = { .arena = arena };

	for (size_t i = 0; i < found.count && i < HINTS_OFFERED; i++)
		buf_printf(&hint, "%s--by '%.*s'",
			   i ? ", " : "these would work: ",
			   STR_ARG(found.items[i].by));
	buf_puts(&hint, hint.len ? " (tfstate-keys shows them all)"
				 : "no attribute tells these instances apart; "
				   "use --keys, or {@index} or {@n} in --by");
	return buf_cstr(&hint);
}
