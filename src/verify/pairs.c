/*
 * Pairs the workspaces of the two roots of `mv --into`, and makes the copies of
 * each pair's states. As an index here, BEFORE is the root that the objects
 * leave, and AFTER the root that they go to.
 */

#include "verify/pairs.h"

#include "migrate/copy.h"
#include "rewrite/extract.h"

bool goes_along(struct verification *v, const struct addr *addr)
{
	struct arena scratch = { 0 };
	bool goes = map_get(
		&v->refactoring->transfer->blocks,
		str_from(addr->module->depth
				 ? arena_printf(
					   &scratch, "module.%.*s",
					   STR_ARG(addr->module->steps->name))
				 : addr_block_text(&scratch, addr)));

	arena_release(&scratch);
	return goes;
}

bool holds_arrivals(struct verification *v, const struct state *state)
{
	for (size_t i = 0; i < state->resource_count; i++)
		if (goes_along(v, &state->resources[i].addr))
			return true;
	return false;
}

static bool is_in_use(const struct trial *trial)
{
	return trial->remote.pulled.instance_count > 0;
}

/*
 * The local backend makes a workspace when it is pushed to. We set up no other.
 */
static struct trial *new_workspace(struct verification *v,
				   struct reached *reached, const char *name)
{
	struct trial *trial = NEW(v->arena, struct trial, 1);

	if (strcmp(v->refactoring->transfer->ends[AFTER].backend.type,
		   "local") != 0 ||
	    strings_has(&reached->names, name)) {
		error_refuse(
			v->err,
			"%s has no workspace %s, or it is skipped; make it with '%s workspace new', or name another as DIR@WORKSPACE",
			root_name(reached), name, reached->directory.command);
		return NULL;
	}
	strings_add(v->arena, &reached->names, name);
	trial->remote.workspace = workspace_of(v, reached, name);
	if (!trial->remote.workspace ||
	    state_read_or_blank(v->arena, NO_STR, &v->watchlist,
				&trial->remote.pulled, v->err) < 0)
		return NULL;
	VEC_ADD(v->arena, reached->trials, trial);
	return trial;
}

static void refuse_unpaired(struct verification *v,
			    const struct reached *reached,
			    const struct trial *trial)
{
	error_refuse(
		v->err,
		"workspace %s %s has objects, and would get the new code without this move; if that is meant, pass --skip %s",
		trial->remote.workspace->name,
		directory_place(&reached->directory),
		shell_word(v->arena,
			   arena_printf(v->arena, "%s@%s", reached->root->path,
					trial->remote.workspace->name)));
}

/* `to` is NULL after a failure. */
static void add_pair(struct verification *v, struct pairs *pairs,
		     struct trial *from, struct trial *to)
{
	struct pair pair = { { from, to }, party_add(&v->migration) };

	for (enum side side = BEFORE; to && side <= AFTER; side++) {
		struct remote *remote = &pair.trials[side]->remote;

		remote->old_code = v->roots.items[side]->root->folder;
		party_add_remote(&v->migration, pair.party, remote);
	}
	VEC_ADD(v->arena, *pairs, pair);
}

int pairs_make(struct verification *v, struct pairs *pairs)
{
	const struct transfer_end *ends = v->refactoring->transfer->ends;
	struct reached *from = v->roots.items[BEFORE],
		       *to = v->roots.items[AFTER];
	struct map unpaired = { .arena = v->arena };

	VEC_EACH (struct trial *trial, to->trials)
		map_put(&unpaired, str_from(trial->remote.workspace->name),
			trial);
	for (size_t i = 0; i < from->trials.count && !v->err->fault; i++) {
		struct trial *trial = from->trials.items[i];
		const char *own = trial->remote.workspace->name,
			   *name = ends[AFTER].workspace ? ends[AFTER].workspace
							 : own;
		struct trial *partner = map_get(&unpaired, str_from(name));
		bool is_meant = !ends[BEFORE].workspace ||
				!strcmp(ends[BEFORE].workspace, own);

		if (!is_meant && is_in_use(trial))
			refuse_unpaired(v, from, trial);
		if (!is_meant ||
		    (!is_in_use(trial) &&
		     !(partner && holds_arrivals(v, &partner->remote.pulled))))
			continue;
		map_put(&unpaired, str_from(name), NULL);
		add_pair(v, pairs, trial,
			 partner ? partner : new_workspace(v, to, name));
	}
	for (size_t i = 0; i < to->trials.count && !v->err->fault; i++)
		if (is_in_use(to->trials.items[i]) &&
		    map_get(&unpaired,
			    str_from(to->trials.items[i]
					     ->remote.workspace->name)))
			refuse_unpaired(v, to, to->trials.items[i]);
	if (!pairs->count && !v->err->fault)
		error_refuse(
			v->err,
			"there is no state here, so no plan can check this move; move the code by hand");
	if (v->err->fault)
		return -1;
	v->refactoring->transfer->has_workspaces =
		from->names.count > 1 || to->names.count > 1;
	VEC_EACH (const struct reached *reached, v->roots)
		VEC_ADD(v->arena, v->migration.names,
			str_from(reached->root->path));
	VEC_EACH_PTR (const struct pair *pair, *pairs)
		if (party_check_distinct(&v->migration, pair->party) < 0)
			return -1;
	return 0;
}

/* With no `to`, it is forgotten. */
static void add_record(struct verification *v, struct changes *records,
		       enum side side, struct addr from, const struct addr *to)
{
	const struct str *names = v->migration.names.items;

	VEC_ADD(v->arena, *records,
		(struct change){ to ? STR("transfer") : STR("forget"),
				 addr_new(v->arena, from),
				 to ? addr_new(v->arena, *to) : NULL,
				 .state = names[side],
				 .to_state = to ? names[!side] : NO_STR });
}

/* An object that waits for a moved block goes straight to where that leads. */
static struct changes transfers_of(struct verification *v,
				   const struct state *state)
{
	struct changes records = { 0 };

	for (size_t i = 0; i < state->instance_count; i++) {
		struct addr from = instance_addr(&state->instances[i]),
			    to = redirected(v->arena,
					    &v->refactoring->transfer->older,
					    from);

		if (goes_along(v, &to))
			add_record(v, &records, BEFORE, from, &to);
	}
	return records;
}

/*
 * Make the party's copies by its records. The warnings are dropped: they tell
 * of dependencies between the two states, whose values the new code passes on.
 */
static int make_copies(struct verification *v, const struct party *party)
{
	size_t warnings = v->err->warnings.count;
	int status = party_make_copies(&v->migration, v->arena, party);

	v->err->warnings.count = warnings;
	return status;
}

int pair_states_before(struct verification *v, const struct pair *pair)
{
	const struct remote *second = &pair->trials[AFTER]->remote;
	struct changes due = transfers_of(v,
					  &pair->trials[BEFORE]->remote.pulled),
		       *back = &pair->party->records;

	/*
	 * A push is all or nothing, so the first state still has either all of
	 * these objects or none. If it has them, the second state only forgets
	 * its copies. Otherwise they go back.
	 */
	for (size_t i = 0; i < second->pulled.instance_count; i++) {
		struct addr addr = instance_addr(&second->pulled.instances[i]);

		if (goes_along(v, &addr))
			add_record(v, back, AFTER, addr,
				   due.count ? NULL : &addr);
	}
	if (back->count)
		runner_say(
			v->runner,
			"the state%s has some of these objects already, as after a run that was stopped",
			second->workspace->label);
	return make_copies(v, pair->party);
}

/*
 * The first root may read the second's state, which must then exist even if no
 * object goes there.
 */
static int start_state(struct verification *v, const struct state *model,
		       struct copy *copy)
{
	struct moves none = moves_new(v->arena, model);
	struct rope text = { .arena = v->arena };
	struct relocation relocation;

	none.is_extract = true;
	if (moves_settle(&none, &relocation, v->err) < 0 ||
	    state_extract(&none, &relocation, &text, v->err) < 0)
		return -1;
	return copy_read(&v->migration, v->arena, rope_join(v->arena, &text),
			 copy);
}

int pair_settle(struct verification *v, const struct pair *pair,
		const struct folder *edited)
{
	struct party *party = pair->party;
	const struct state *first = &pair->trials[BEFORE]->remote.pulled;
	struct copy *second = &pair->trials[AFTER]->remote.copy;

	party->records = transfers_of(v, first);
	for (size_t i = 0; i < first->instance_count; i++) {
		struct addr addr = instance_addr(&first->instances[i]);

		if (addr.mode == MODE_DATA && !addr.module->depth &&
		    !folder_find(edited,
				 str_from(addr_block_text(v->arena, &addr))))
			add_record(v, &party->records, BEFORE, addr, NULL);
	}
	if (make_copies(v, party) < 0)
		return -1;
	return state_is_blank(&second->state) ? start_state(v, first, second)
					      : 0;
}
