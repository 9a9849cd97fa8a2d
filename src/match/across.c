/*
 * Matches across the plans of several states. They are joined into one plan,
 * with a module for each state, and a move between two such modules becomes a
 * transfer. Serves match_across() of match.h.
 */
#include "match/match.h"
#include "plan/join.h"
#include "record/write.h"

/*
 * The id of each old object that may be shown, as raw JSON, by its stored
 * address.
 */
static struct map find_ids(struct arena *arena, const struct plan *plan)
{
	const struct secrets *secrets = plan_secrets(arena, plan);
	struct map ids = { .arena = arena };
	struct arena scratch = { 0 };

	for (size_t i = 0; i < plan->count; i++) {
		const struct planned *change = &plan->changes[i];
		struct value_source source = planned_values(change, BEFORE);
		struct json *values;
		struct str *id;

		if (change->action == ACTION_CREATE || change->deposed.len)
			continue;
		arena_reset(&scratch);
		values = value_parse(&scratch, &source);
		secrets_clear(secrets, &scratch, &source, values);
		id = MAP_ENSURE(
			&ids,
			str_from(addr_text(&scratch, planned_source(change))),
			struct str);
		*id = id_to_json(arena, values);
	}
	arena_release(&scratch);
	return ids;
}

int match_across(struct buf *out, const struct plan *plans,
		 const struct state_names *names,
		 const struct match_options *options,
		 struct match_totals *totals, struct error *err)
{
	struct arena *arena = out->arena;
	struct plan whole = plan_join(arena, plans, names->count);
	struct changes made = { 0 }, joined, records;
	struct match_options own = *options;
	struct buf scratch = { .arena = arena };
	struct map ids;

	for (size_t i = 0; options->made && i < options->made->count; i++)
		if (is_move(&options->made->items[i]) ||
		    is_transfer(&options->made->items[i]))
			VEC_ADD(arena, made, options->made->items[i]);
	own.made = &made;
	if (changes_into_parts(arena, &made, names, err) < 0 ||
	    match_as_records(arena, &whole, &own, &joined, totals, err) < 0)
		return -1;
	ids = find_ids(arena, &whole);
	records = changes_out_of_parts(arena, &joined, names);
	for (size_t i = 0; i < records.count; i++) {
		struct change *record = &records.items[i];
		const struct addr *from = joined.items[i].from;
		const struct str *id = NULL;

		if (is_transfer(record))
			id = map_get(&ids, str_from(addr_text(arena, from)));
		record->id = id ? *id : NO_STR;
		change_record_open(out, &scratch, record);
		buf_puts(out, "}\n");
	}
	return 0;
}
