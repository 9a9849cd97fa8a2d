/*
 * The steps of `tfrekey find`: search for each state's moves, write them as
 * moved blocks, and check by one more plan that the blocks do the same.
 */

#include "verify/find.h"

#include "check/check.h"
#include "diff/pairing.h"
#include "verify/verification.h"

#define NO_BLOCKS_SERVE \
	"move the states themselves with 'tfstate-migrate --match'"

struct finder {
	struct verification v;
	struct questions questions;
	VEC(struct changes) open; /* the unanswered moves of each state */
};

static int search_trial(struct finder *f, struct reached *reached,
			struct trial *trial)
{
	struct verification *v = &f->v;
	struct party party = { 0 };
	int status;

	party_add_remote(&v->migration, &party, &trial->remote);
	if (*trial->remote.workspace->label)
		runner_say(v->runner, "looking for the moves%s",
			   trial->remote.workspace->label);
	status = search_moves(&v->migration, &party);
	trial->plans[BEFORE] = trial->remote.rehearsal;
	if (status < 0)
		return -1;
	VEC_ADD(v->arena, f->open, f->questions.open);
	VEC_EACH_PTR (const struct change *change, party.records)
		if (is_move(change))
			VEC_ADD(v->arena, trial->found, *change);
	/*
	 * From here on the blocks move the objects, and the plans are of the
	 * state as it is.
	 */
	trial->remote.copy.has_moves = false;
	add_widest_blocks(v->arena, reached->root->folder, trial,
			  &reached->blocks);
	return 0;
}

static int search_root(struct finder *f, struct reached *reached)
{
	struct verification *v = &f->v;

	f->questions.replies = (struct map){ .arena = v->arena };
	if (!reached->trials.count)
		reached->treatment = LEFT_OUT;
	v->migration.err = &reached->err;
	VEC_EACH (struct trial *trial, reached->trials)
		if (search_trial(f, reached, trial) < 0)
			break;
	return roots_wait(v);
}

/*
 * Compare the plan of the copy, in which we made the moves, with the plan in
 * which the moved blocks make them. Return the first address that holds
 * different objects in the two; or NULL.
 */
static const struct addr *find_misfit(struct arena *arena,
				      const struct trial *trial)
{
	const struct plan *moved = &trial->plans[BEFORE].plan,
			  *blocks = &trial->plans[AFTER].plan;
	struct map sources = { .arena = arena };

	VEC_EACH_PTR (const struct change *change, trial->found)
		map_put(&sources, addr_str(arena, change->to), change->from);
	for (size_t i = 0; i < moved->count && i < blocks->count; i++) {
		const struct planned *wanted = &moved->changes[i],
				     *got = &blocks->changes[i];
		const struct addr *source = map_get(
			&sources, addr_str(arena, planned_source(wanted)));

		if (wanted->addr.mode != MODE_MANAGED ||
		    got->addr.mode != MODE_MANAGED)
			continue;
		if (!addr_equal(&wanted->addr, &got->addr) ||
		    !addr_equal(planned_source(got),
				source ? source : planned_source(wanted)))
			return &wanted->addr;
	}
	return NULL;
}

/*
 * The edit may hold real changes, so they are only listed. A crossed value
 * marks a wrong pair.
 */
static void judge(struct verification *v, const struct trial *trial)
{
	const char *label = trial->remote.workspace->label;
	const struct addr *misfit =
		v->has_edited ? find_misfit(v->arena, trial) : NULL;
	struct findings findings;

	if (misfit) {
		error_refuse(
			v->err,
			"with the moved blocks, the plan%s has another object at %s; " NO_BLOCKS_SERVE,
			label, addr_text(v->arena, misfit));
		return;
	}
	if (check_plan(v->arena,
		       &trial->plans[v->has_edited ? AFTER : BEFORE].plan,
		       &v->options->allowances, &findings, v->err) < 0)
		return;
	VEC_EACH_PTR (const struct finding *finding, findings)
		runner_say(v->runner, "still in the plan%s: %s", label,
			   finding_text(v->arena, finding));
	if (any_is_crossed(&findings))
		error_refuse(
			v->err,
			"in the plan%s, an object would get a sibling's values; "
			"write the moves that are missing, or pass --allow crossed",
			label);
}

static int write_blocks(struct verification *v, bool only_shows)
{
	const char *standing;

	if (blocks_add(v, NO_BLOCKS_SERVE) < 0 ||
	    edits_settle(&v->edits, v->err) < 0 ||
	    (v->edits.files.count && !only_shows && plan_edited(v) < 0))
		return -1;
	VEC_EACH (struct reached *reached, v->roots)
		VEC_EACH (struct trial *trial, reached->trials)
			judge(v, trial);
	if (v->err->fault || show_patch(v) < 0)
		return -1;
	if (!v->edits.files.count)
		runner_say(v->runner, "no moved block was written");
	if (only_shows || !v->edits.files.count)
		return 0;
	if (finish(v, &standing) < 0)
		return -1;
	runner_say(v->runner, "done: %zu moved block%s written", v->block_count,
		   v->block_count == 1 ? "" : "s");
	return 0;
}

static int run(struct finder *f, bool only_shows, size_t *open)
{
	struct verification *v = &f->v;
	struct map changed = changed_paths(v);
	int status;

	if (check_git_works(v) < 0 || roots_pull(v, &changed) < 0)
		return -1;
	VEC_EACH (struct reached *reached, v->roots)
		if (search_root(f, reached) < 0)
			return -1;
	if (!f->open.count)
		return error_refuse(
			v->err,
			"no root that is here, or that 'git status' shows to be edited, has a state with objects; "
			"name one with -C");
	status = write_blocks(v, only_shows);
	VEC_EACH_PTR (const struct changes *moves, f->open) {
		tell_of_open_moves(v->runner, moves);
		*open += moves->count;
	}
	return status;
}

int find(struct runner *runner, const struct config *config,
	 const struct verify_options *options, asker *ask, size_t *open,
	 struct error *err)
{
	static const struct substitutions none;
	static const struct refactoring by_hand = { .needs_values = true };
	struct verify_options planning = *options;
	struct finder f = {
		.v = { runner->arena, runner, config, &by_hand, &planning,
		       .edits = { .arena = runner->arena }, .err = err },
		.questions = { runner, ask, .allowances = &options->allowances }
	};
	struct migrate_options matching = { .matches = true,
					    .ask = questions_ask,
					    .substitutions = &none,
					    .may_retype = true,
					    .context = &f.questions };
	int status;

	/* Even the patch alone needs the plans of the search. */
	planning.only_shows = false;
	pairing_watch(&f.v.watchlist);
	f.v.migration = (struct migration){ runner->arena, runner, &matching,
					    f.v.watchlist, .err = err };
	VEC_ADD(runner->arena, f.v.migration.names, NO_STR);
	status = run(&f, options->only_shows, open);
	plans_release(&f.v);
	return status;
}
