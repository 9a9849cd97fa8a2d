/*
 * The matcher's entry points: propose pairs, turn them into moves, write the
 * records, and warn of what the user must look at.
 */
#include "match/match.h"

#include "match/leftovers.h"
#include "match/steps.h"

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

static void warn_of_results(const struct outcomes *outcomes,
			    const struct match_totals *totals,
			    struct error *err)
{
	size_t doomed = totals->unmatched - outcomes->withheld;

	if (totals->assumed)
		error_warn(
			err,
			"%zu of %zu move%s only assumed; read %s, or pass --sure",
			totals->assumed, totals->moves,
			totals->moves == 1     ? " is"
			: totals->assumed == 1 ? "s is"
					       : "s are",
			totals->assumed == 1 ? "it" : "them");
	if (outcomes->withheld)
		error_warn(
			err,
			"the plan forgets %zu object%s that it would create again at "
			"another address; if that is a move, pass --guess",
			outcomes->withheld, outcomes->withheld == 1 ? "" : "s");
	if (doomed)
		error_warn(
			err,
			"%zu old object%s left unmatched, and would be destroyed; "
			"'tfmoves-emit -f text' shows which",
			doomed, doomed == 1 ? " is" : "s are");
}

int match_plan(struct buf *out, const struct plan *plan,
	       const struct match_options *options, struct match_totals *totals,
	       struct error *err)
{
	struct matcher m = { .arena = out->arena,
			     .plan = plan,
			     .options = options };
	struct leftovers leftovers;
	struct outcomes outcomes;

	if (plan->has_failed)
		return error_refuse(
			err,
			"planning failed, so this plan lacks some objects and a "
			"pair could be wrong; mend the error, and plan again");
	warn_of_limits(&m, propose(&m), err);
	outcomes = outcomes_find(&m);
	leftovers = leftovers_index(&m, outcomes.all);
	*totals = report(out, &leftovers, outcomes.all);
	warn_of_results(&outcomes, totals, err);
	arena_release(&m.scratch);
	return 0;
}

int match_as_records(struct arena *arena, const struct plan *plan,
		     const struct match_options *options,
		     struct changes *records, struct match_totals *totals,
		     struct error *err)
{
	struct arena work = { 0 };
	struct buf text = { .arena = &work };
	int status = match_plan(&text, plan, options, totals, err);

	if (status == 0)
		status = changes_read(arena, str_copy(arena, buf_str(&text)),
				      records, err);
	arena_release(&work);
	return status;
}
