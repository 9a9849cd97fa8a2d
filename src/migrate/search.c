/*
 * search_moves() of migration.h: the rounds of --match.
 *
 * One plan cannot show every move. If a disk holds its server's id, that id is
 * unknown while the server is unmoved, so the disk can be matched only after the
 * server has been moved. So each round moves objects on a copy of the state,
 * and plans again:
 *
 *   1. Make the moves that the matcher is sure of.
 *   2. If there are none, try its assumed moves, and then its guesses. Keep
 *      those that the trial's plan confirms.
 *   3. If there are none either, ask the user, if there is anyone to ask.
 *
 * Later rounds build only on those moves. The moves that stay assumed are made
 * last, and every move that shows up after them is marked as assumed too.
 */

#include "migrate/attempt.h"

#include "emit/jobs.h"
#include "json/text.h"
#include "match/confirm.h"
#include "match/match.h"
#include "migrate/copy.h"

/*
 * Each plan follows one more step of a chain of references, and no real chain
 * is this long.
 */
#define MAX_PLANS 50

enum boldness {
	SURE,
	ASSUMED,
	GUESSED,
};

struct search {
	struct migration *m;
	struct party *party;
	struct attempt *now;
	struct map tried, refuted; /* pairs of addresses */
	/* The old addresses of parked objects that may still be matched. */
	struct map maybe_wanted;
	struct changes corrections; /* that the last trial suggested */
	unsigned plans;
	/*
	 * The plans made before the user's last answer, which do not count
	 * towards the limit.
	 */
	unsigned plans_granted;
};

/* What the matcher says of a plan. */
struct suggestion {
	struct changes batch, leftovers;
	/* No old object is left over, so the next plan may be the last. */
	bool is_whole;
};

static struct attempt *plan_with(struct search *s, struct changes moves,
				 bool refresh, const char *purpose)
{
	struct migration *m = s->m;

	if (++s->plans > s->plans_granted + MAX_PLANS) {
		error_refuse(
			m->err,
			"the moves do not settle within the limit of %d plans; give rules instead",
			MAX_PLANS);
		return NULL;
	}
	runner_say(m->runner, "plan %u%s: %s", s->plans, of_party(m, s->party),
		   purpose);
	return attempt_make(m, s->party, moves, refresh);
}

static int go_on_with(struct search *s, struct attempt *attempt)
{
	if (!attempt)
		return -1;
	attempt_release(s->now);
	s->now = attempt;
	return 1;
}

static struct str pair_key(struct search *s, const struct change *move)
{
	return str_from(change_text(s->m->arena, move->from, move->to));
}

/*
 * The moves so far, as the matcher is told of them. Hide the moves to temporary
 * addresses, so that those objects can still be matched.
 */
static struct changes moves_as_evidence(struct search *s)
{
	struct changes evidence = { 0 };

	VEC_EACH_PTR (const struct change *change, s->now->moves)
		if (!is_parking(change) ||
		    !map_get(&s->maybe_wanted,
			     addr_str(s->m->arena, change->from)))
			VEC_ADD(s->m->arena, evidence, *change);
	return evidence;
}

static int suggest(struct search *s, enum boldness boldness,
		   struct suggestion *suggestion)
{
	struct arena *arena = s->m->arena;
	struct changes made = moves_as_evidence(s), records, all = { 0 };
	struct match_options options = { .made = &made,
					 .sure = boldness == SURE,
					 .guess = boldness == GUESSED };
	struct map wanted = { .arena = arena };
	struct match_totals totals = { 0 };
	struct error unheard = { .arena = arena };

	*suggestion = (struct suggestion){ 0 };
	if (match_as_records(arena, &s->now->plan, &options, &records, &totals,
			     &unheard) < 0)
		return error_refuse(s->m->err, "%s",
				    unheard.errors.kept[0].text);
	suggestion->is_whole = !totals.unmatched;
	VEC_EACH_PTR (const struct change *record, records) {
		if (is_move(record) &&
		    !map_get(&s->refuted, pair_key(s, record)))
			map_add(&wanted, addr_str(arena, record->to));
		if (is_move(record))
			VEC_ADD(arena, all, *record);
		else
			VEC_ADD(arena, suggestion->leftovers, *record);
	}
	suggestion->batch = batch_narrow(arena, &all, &wanted);
	return 0;
}

static void note_doubts(struct search *s, const struct suggestion *suggestion)
{
	VEC_EACH_PTR (const struct change *change, suggestion->leftovers)
		if (change->from)
			map_add(&s->maybe_wanted,
				addr_str(s->m->arena, change->from));
}

static void mark(struct changes *batch, bool is_assumed)
{
	VEC_EACH_PTR (struct change *move, *batch) {
		move->is_assumed = is_assumed;
		if (!is_assumed || !move->doubt.len)
			move->doubt =
				is_assumed ? STR("\"" DOUBT_OF_A_FOLLOWER "\"")
					   : NO_STR;
	}
}

/*
 * Plan with the suggested moves added. A refresh is slow, and only the last
 * plan needs one. So refresh if this plan is likely to be the last.
 */
static struct attempt *plan_with_more(struct search *s,
				      const struct suggestion *suggestion,
				      const char *kind)
{
	struct arena *arena = s->m->arena;
	size_t count = suggestion->batch.count;

	return plan_with(
		s, batch_compose(arena, &s->now->moves, &suggestion->batch),
		suggestion->is_whole,
		arena_printf(arena, "with %zu %s move%s%s", count, kind,
			     count == 1 ? "" : "s",
			     s->now->moves.count ? " more" : ""));
}

/*
 * Go on with the suggested moves, which are no longer in doubt. This function,
 * and those that find_all() calls, return 1 if they made moves, 0 if there were
 * none to make, and -1 on failure.
 */
static int take_up(struct search *s, struct suggestion *suggestion,
		   const char *kind)
{
	if (!suggestion->batch.count)
		return 0;
	note_doubts(s, suggestion);
	return go_on_with(s, plan_with_more(s, suggestion, kind));
}

static int make_sure_moves(struct search *s)
{
	struct suggestion suggestion;

	return suggest(s, SURE, &suggestion) < 0
		       ? -1
		       : take_up(s, &suggestion, "sure");
}

static struct change sent_instead(struct search *s, struct change move,
				  const struct addr *to)
{
	move.to = addr_new(s->m->arena, addr_copy(s->m->arena, *to, move.to));
	move.why = STR("\"reference\"");
	move.like = move.changed = NO_STR;
	return move;
}

/*
 * Return the targets of the moves in `batch` that the trial's plan confirms.
 * Note the moves that it refutes, and any other target that it suggests for
 * them.
 */
static struct map hear_trial(struct search *s, const struct attempt *trial,
			     const struct changes *batch)
{
	struct arena *arena = s->m->arena;
	struct trial_result *results = confirm_moves(
		arena, &trial->plan, &trial->moves, &s->now->plan);
	struct map confirmed = { .arena = arena }, by_target = confirmed;

	for (size_t i = 0; i < trial->moves.count; i++)
		map_put(&by_target, addr_str(arena, trial->moves.items[i].to),
			&results[i]);
	VEC_EACH_PTR (const struct change *move, *batch) {
		const struct trial_result *result =
			map_get(&by_target, addr_str(arena, move->to));

		if (result && result->kind == TRIAL_CONFIRMS)
			map_add(&confirmed, addr_str(arena, move->to));
		if (result && result->kind == TRIAL_REFUTES)
			map_add(&s->refuted, pair_key(s, move));
		if (result && result->instead)
			VEC_ADD(arena, s->corrections,
				sent_instead(s, *move, result->instead));
	}
	return confirmed;
}

static bool any_untried(struct search *s, const struct changes *batch)
{
	bool any = false;

	VEC_EACH_PTR (const struct change *change, *batch)
		any |= map_add(&s->tried, pair_key(s, change));
	return any;
}

/*
 * Make the moves on a copy, plan, and keep those that the plan confirms. A
 * batch with no move that is new is not tried again.
 */
static int try_batch(struct search *s, struct suggestion suggestion)
{
	struct attempt *trial;
	struct map confirmed;
	size_t tried = suggestion.batch.count;

	if (!any_untried(s, &suggestion.batch))
		return 0;
	suggestion.is_whole = false;
	mark(&suggestion.batch, true);
	trial = plan_with_more(s, &suggestion, "trial");
	if (!trial)
		return -1;
	confirmed = hear_trial(s, trial, &suggestion.batch);
	suggestion.batch =
		batch_narrow(s->m->arena, &suggestion.batch, &confirmed);
	mark(&suggestion.batch, false);
	runner_say(s->m->runner, "that plan confirms %zu of them",
		   suggestion.batch.count);
	if (suggestion.batch.count < tried) {
		attempt_release(trial);
		return take_up(s, &suggestion, "confirmed");
	}
	note_doubts(s, &suggestion);
	mark(&trial->moves, false);
	return go_on_with(s, trial);
}

static int try_moves(struct search *s, enum boldness boldness)
{
	struct suggestion suggestion;
	int made, corrected;

	if (suggest(s, boldness, &suggestion) < 0)
		return -1;
	s->corrections = (struct changes){ 0 };
	made = try_batch(s, suggestion);
	if (made < 0)
		return -1;
	suggestion.batch =
		batch_fitting(s->m->arena, &s->corrections, &s->now->state);
	corrected = try_batch(s, suggestion);
	return corrected ? corrected : made;
}

/*
 * Make the assumed moves. Any move that later plans show may depend on them, so
 * it is marked as assumed too.
 */
static int assume_moves(struct search *s)
{
	struct suggestion suggestion;

	if (suggest(s, ASSUMED, &suggestion) < 0)
		return -1;
	if (!suggestion.batch.count)
		return 0;
	mark(&suggestion.batch, true);
	return go_on_with(s, plan_with_more(s, &suggestion, "assumed"));
}

/*
 * A move that the user accepts counts as sure, and the next plan may show more.
 */
static int ask_about_moves(struct search *s, enum boldness boldness)
{
	const struct migrate_options *options = s->m->options;
	struct suggestion suggestion;
	struct map accepted;

	if (suggest(s, boldness, &suggestion) < 0)
		return -1;
	accepted = options->ask(options->context, &suggestion.batch);
	suggestion.batch =
		batch_narrow(s->m->arena, &suggestion.batch, &accepted);
	if (signal_caught())
		return -1;
	mark(&suggestion.batch, false);
	if (suggestion.batch.count)
		s->plans_granted = s->plans;
	return take_up(s, &suggestion, "accepted");
}

static int find_all(struct search *s)
{
	bool asks = s->m->options->ask != NULL;
	int made;

	do {
		made = make_sure_moves(s);
		if (!made)
			made = try_moves(s, ASSUMED);
		if (!made)
			made = try_moves(s, GUESSED);
		if (!made && asks)
			made = ask_about_moves(s, ASSUMED);
		if (!made && asks)
			made = ask_about_moves(s, GUESSED);
	} while (made > 0);
	if (made < 0)
		return -1;
	do
		made = asks ? 0 : assume_moves(s);
	while (made > 0);
	if (made < 0 || s->now->has_refreshed || asks)
		return made;
	return go_on_with(
		s, plan_with(s, s->now->moves, true, "refreshed, to decide"));
}

static int compare_sources(const void *left, const void *right)
{
	const struct change *a = left, *b = right;

	return addr_compare(a->from, b->from);
}

/* Give the party its records, its copies and the last plans. */
static int hand_over(struct search *s)
{
	struct arena *arena = s->m->arena;
	struct changes all = s->now->moves;
	struct map parked = { .arena = arena };
	struct suggestion suggestion;

	if (suggest(s, ASSUMED, &suggestion) < 0)
		return -1;
	VEC_SORT(all, compare_sources);
	VEC_EACH_PTR (const struct change *change, all)
		if (is_parking(change))
			map_add(&parked, addr_str(arena, change->to));
	VEC_EACH_PTR (const struct change *leftover, suggestion.leftovers) {
		/*
		 * A parked object needs no unmatched record, unless another
		 * state has candidates for it: then it may be meant to go
		 * there, and must not be destroyed.
		 */
		if (!leftover->from ||
		    (s->party->remotes.count > 1 &&
		     !json_is_empty(leftover->candidates)) ||
		    !map_get(&parked, addr_str(arena, leftover->from)))
			VEC_ADD(arena, all, *leftover);
	}
	s->party->records = records_apart(s->m, arena, s->party, &all);
	for (size_t i = 0; i < s->party->remotes.count; i++)
		s->party->remotes.items[i]->rehearsal =
			s->now->party.remotes.items[i]->rehearsal;
	/* Those are the party's now, and no longer the attempt's to release. */
	s->now->party.remotes.count = 0;
	return party_settle(s->m, s->party);
}

/* Start with the transfers that an interrupted run has half made. */
static int resume(struct search *s)
{
	struct changes half_made = find_half_made(s->m, s->now);

	if (!half_made.count)
		return 0;
	return go_on_with(
		s,
		plan_with(s, half_made, true,
			  arena_printf(
				  s->m->arena,
				  "with %zu move%s that an earlier run began",
				  half_made.count,
				  half_made.count == 1 ? "" : "s")));
}

int search_moves(struct migration *m, struct party *party)
{
	struct search s = { .m = m, .party = party };
	int status;

	s.tried.arena = s.refuted.arena = s.maybe_wanted.arena = m->arena;
	s.now = plan_with(&s, (struct changes){ 0 }, true,
			  party->remotes.count > 1 ? "of the states as they are"
						   : "of the state as it is");
	if (!s.now) {
		m->err->hint =
			m->err->hint ? m->err->hint
			: m->options->ask
				? "the moves are read off a plan of the state as it is; if prevent_destroy stops that, "
				  "write the moved blocks for those objects first"
				: "--match needs a plan of the state as it is; "
				  "if prevent_destroy or a missing provider stops that, "
				  "give rules for those objects first";
		return -1;
	}
	status = resume(&s) < 0 || find_all(&s) < 0 ? -1 : hand_over(&s);
	attempt_release(s.now);
	return status;
}
