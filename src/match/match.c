/*
 * The matcher's entry points: propose pairs, turn them into moves, make the
 * records, and warn of what the user must look at.
 */
#include "match/match.h"

#include "json/text.h"
#include "match/outcome.h"
#include "match/steps.h"
#include "record/write.h"

static void warn_of_limits(const struct matcher *m, bool is_finished,
			   struct error *err)
{
	if (m->plan->is_partial)
		error_warn(
			err,
			"this plan leaves objects out, as with -target, so a tie can look like "
			"a match and every pair is assumed; plan the whole configuration");
	if (!is_finished)
		error_warn(
			err,
			"matching stopped at the limit of work; make these moves, and plan again");
	for (size_t i = 0; i < m->options->ignored.count; i++)
		if (!m->ignore_is_used[i])
			error_warn(
				err,
				"--ignore '%.*s' names nothing that was compared; "
				"spell the path as \"changed\" shows it",
				STR_ARG(m->options->ignored.items[i].text));
}

int match_as_records(struct arena *arena, const struct plan *plan,
		     const struct match_options *options,
		     struct changes *records, struct match_totals *totals,
		     struct error *err)
{
	struct arena work = { 0 };
	struct matcher *m;
	size_t withheld;

	if (plan->has_failed)
		return error_refuse(
			err,
			"planning failed, so this plan lacks some objects and a "
			"pair could be wrong; mend the error, and plan again");
	m = matcher_new(&work, plan, options);
	warn_of_limits(m, propose(m), err);
	withheld = outcomes_find(m);
	*totals = report(m, arena, records);
	totals->doomed = totals->unmatched - withheld;
	if (withheld)
		error_warn(
			err,
			"the plan forgets %zu object%s that it would create again at "
			"another address; if that is a move, pass --guess",
			withheld, withheld == 1 ? "" : "s");
	arena_release(&m->scratch);
	arena_release(&work);
	return 0;
}

/* The candidates come last, since that list can be long. */
void match_write(struct buf *out, const struct changes *records)
{
	struct buf scratch = { .arena = out->arena };

	VEC_EACH (struct change record, *records) {
		struct str candidates = record.candidates;

		record.candidates = NO_STR;
		change_record_open(out, &scratch, &record);
		if (candidates.len)
			json_member(out, "candidates");
		buf_add(out, candidates);
		buf_puts(out, "}\n");
	}
}

/*
 * The plans are joined into one, with a module for each state. A move between
 * two such modules becomes a transfer.
 */
int match_across(struct arena *arena, const struct plan *plans,
		 const struct state_names *names,
		 const struct match_options *options, struct changes *records,
		 struct match_totals *totals, struct error *err)
{
	struct plan whole = plan_join(arena, plans, names->count);
	struct match_options own = *options;
	struct changes made = { 0 };

	for (size_t i = 0; options->made && i < options->made->count; i++)
		if (is_move(&options->made->items[i]) ||
		    is_transfer(&options->made->items[i]))
			VEC_ADD(arena, made, options->made->items[i]);
	own.made = &made;
	if (changes_into_parts(arena, &made, names, err) < 0 ||
	    match_as_records(arena, &whole, &own, records, totals, err) < 0)
		return -1;
	*records = changes_out_of_parts(arena, records, names);
	return 0;
}
