/*
 * The steps of tfstate-migrate, in order: open the directories, pull, move,
 * rehearse, judge, and push. Each step is taken for every state before the next
 * step, so nothing is pushed until all states have passed.
 */

#include "migrate/migrate.h"

#include "base/path.h"
#include "migrate/copy.h"
#include "migrate/push.h"
#include "state/duplicates.h"

VEC_TYPE(directories, struct directory *);

/* `usual` is the party's workspace, or NULL for the selected ones. */
static int add_remote(struct migration *m, struct party *party,
		      struct directory *directory, const char *usual)
{
	const struct migrate_options *options = m->options;
	size_t position = party->remotes.count;
	const char *name = options->places.items[position].workspace;
	struct remote *remote = NEW(m->arena, struct remote, 1);
	struct buf label = { .arena = m->arena };

	if (!name)
		name = usual ? usual : directory_workspace(directory);
	remote->workspace =
		workspace_new(directory, name, &options->plan_arguments,
			      options->allowances.any_change);
	if (!remote->workspace)
		return -1;
	VEC_EACH (const struct remote *other, party->remotes) {
		if (other->workspace->directory != directory)
			continue;
		if (!strcmp(other->workspace->name, name))
			return error_at(
				m->err, NULL,
				"--into: workspace %s %s is named already; name another directory, or another workspace as DIR@WORKSPACE",
				name, directory_place(directory));
		remote->name = m->names.items[position].ptr;
	}
	if (options->workspaces.count > 1)
		buf_printf(&label, " of workspace %s", name);
	if (options->places.count > 1)
		buf_printf(&label, " in %s", remote_name(remote));
	remote->workspace->label = buf_cstr(&label);
	remote->workspace->watchlist = &m->watchlist;
	party_add_remote(m, party, remote);
	return 0;
}

/*
 * Two workspaces of one directory share its stage. The second is then called
 * DIR@WORKSPACE.
 */
static int add_directory(struct migration *m, struct directories *all,
			 struct state_place place)
{
	const char *name = place.home ? place.home : ".";
	struct directory *directory = NULL;

	VEC_EACH (struct directory *known, *all)
		if (!strcmp(path_real(m->arena,
				      known->home ? known->home : "."),
			    path_real(m->arena, name)))
			directory = known;
	if (directory) {
		name = arena_printf(m->arena, "%s@%s", name,
				    place.workspace
					    ? place.workspace
					    : directory_workspace(directory));
	} else {
		directory = NEW(m->arena, struct directory, 1);
		*directory = (struct directory){ m->runner, m->err,
						 .home = place.home };
		directory_open(directory);
	}
	VEC_ADD(m->arena, *all, directory);
	VEC_ADD(m->arena, m->names,
		m->options->places.count > 1 ? str_from(name) : NO_STR);
	return error_status(m->err);
}

/*
 * A selected workspace is easily forgotten, and prod's objects must not go to
 * default.
 */
static int check_selected(struct migration *m)
{
	const struct workspace *first = m->remotes.items[0]->workspace;

	for (size_t i = 1; i < m->options->places.count; i++) {
		const struct workspace *other = m->remotes.items[i]->workspace;

		if (!m->options->places.items[i].workspace &&
		    strcmp(other->name, first->name) != 0 &&
		    !is_hcp(first->directory) && !is_hcp(other->directory))
			return error_refuse(
				m->err,
				"workspace %s is selected here, and %s in %s; select the same in both or, "
				"if that is meant, give --into %s@%s",
				first->name, other->name,
				other->directory->home, other->directory->home,
				other->name);
	}
	return 0;
}

static int add_parties(struct migration *m)
{
	struct strings workspaces = m->options->workspaces;
	struct directories directories = { 0 };

	if (!workspaces.count)
		strings_add(m->arena, &workspaces, NULL);
	VEC_EACH (struct state_place place, m->options->places)
		if (add_directory(m, &directories, place) < 0)
			return -1;
	VEC_EACH (const char *workspace, workspaces) {
		struct party *party = party_add(m);

		VEC_EACH (struct directory *directory, directories)
			if (add_remote(m, party, directory, workspace) < 0)
				return -1;
	}
	return check_selected(m);
}

/* Refuse a workspace that does not exist, since pulling it might create it. */
static int check_workspaces(struct migration *m, struct workspace *first)
{
	const struct directory *directory = first->directory;
	struct map listed = { .arena = m->arena };
	struct strings names = { 0 };

	if (!m->options->workspaces.count &&
	    !strcmp(first->name, directory_workspace(directory)) &&
	    (!environment_get(&directory->environment, "TF_WORKSPACE") ||
	     !strcmp(first->name, "default")))
		return 0;
	workspace_list(first, &names);
	if (migration_wait(m) < 0)
		return -1;
	VEC_EACH (const char *name, names)
		map_add(&listed, str_from(name));
	VEC_EACH (const struct remote *remote, m->remotes) {
		const struct workspace *workspace = remote->workspace;

		if (workspace->directory == directory &&
		    !map_get(&listed, str_from(workspace->name)))
			error_at(
				m->err, NULL,
				"there is no workspace '%s' %s; see '%s workspace list'",
				workspace->name, directory_place(directory),
				directory->command);
	}
	return error_status(m->err);
}

static int pull_all(struct migration *m)
{
	const struct migrate_options *options = m->options;

	for (size_t i = 0; i < m->options->places.count; i++) {
		struct workspace *first = m->remotes.items[i]->workspace;

		if ((options->plans && stage_prepare(first) < 0) ||
		    check_workspaces(m, first) < 0)
			return -1;
	}
	VEC_EACH (struct remote *remote, m->remotes) {
		const char *home = remote->workspace->directory->home;

		runner_say(m->runner, "pulling the state of workspace %s%s%s",
			   remote->workspace->name, home ? " in " : "",
			   home ? home : "");
		workspace_pull(remote->workspace, &remote->pulled, false);
		if (options->plans)
			hcp_check(remote->workspace, options->push);
	}
	return migration_wait(m);
}

static int move_party(struct migration *m, struct party *party)
{
	if (state_is_blank(&party->remotes.items[0]->pulled))
		return error_at(
			m->err, NULL, "there is no state here%s",
			m->parties.count > 1
				? " for that workspace; leave it out"
				: "; run this in an initialised Terraform directory, or in a "
				  "unit with TERRAFORM=terragrunt");
	if (party_check_distinct(m, party) < 0)
		return -1;
	if (m->options->matches)
		return 0;
	runner_say(m->runner,
		   "re-keying, and checking that only addresses change");
	if (move_as_told(m, party) < 0)
		return -1;
	if (party_has_moves(party))
		records_show(m, party);
	return 0;
}

static int rehearse_as_told(struct migration *m, struct party *party)
{
	VEC_EACH (const struct remote *remote, party->remotes)
		runner_say(m->runner,
			   "rehearsing a plan against the new state%s",
			   remote->workspace->label);
	if (party_rehearse(m, party, true) < 0)
		return -1;
	for (size_t i = 0; i < party->remotes.count; i++)
		records_add_creations(m, party, i);
	return 0;
}

/*
 * A refusal goes into `refusals` and does not stop the run, so that the user
 * hears about every workspace at once.
 */
static int rehearse_party(struct migration *m, struct party *party,
			  struct error *refusals)
{
	bool matches = m->options->matches;

	if (!m->options->plans || (!matches && !party_has_moves(party)))
		return 0;
	if ((matches ? search_moves : rehearse_as_told)(m, party) < 0)
		return -1;
	if (matches)
		records_show(m, party);
	judge_rehearsals(m, party, refusals);
	if (party->remotes.count > 1 && party_has_moves(party) &&
	    outputs_add_to_copies(m, party) < 0)
		return -1;
	return pushes_order(m, party);
}

static int rehearse_all(struct migration *m)
{
	struct error refusals = { .arena = m->arena };

	if (records_check_files(m) < 0 || pull_all(m) < 0)
		return -1;
	VEC_EACH (struct party *party, m->parties)
		if (move_party(m, party) < 0)
			return -1;
	VEC_EACH (struct party *party, m->parties) {
		int status = rehearse_party(m, party, &refusals);

		VEC_EACH (struct remote *remote, party->remotes)
			arena_release(&remote->rehearsal.arena);
		if (status < 0)
			return -1;
	}
	if (signal_caught() || records_save(m) < 0)
		return -1;
	m->err->errors = refusals.errors;
	m->err->fault = refusals.fault;
	return error_status(m->err);
}

static bool blocks_may_serve(const struct migration *m)
{
	return m->parties.count > 1 && m->options->places.count == 1 &&
	       !m->options->may_retype && !m->options->substitutions->count;
}

static int run(struct migration *m)
{
	bool any_moves = false;

	if (runner_start(m->runner, m->err) < 0 || add_parties(m) < 0 ||
	    rehearse_all(m) < 0)
		return -1;
	VEC_EACH (const struct party *party, m->parties)
		any_moves |= party_has_moves(party);
	if (any_moves && blocks_may_serve(m))
		records_weigh_blocks(m);
	if (any_moves && m->options->push)
		return push_all(m);
	if (!m->options->plans)
		return 0;
	runner_say(m->runner,
		   any_moves ? "nothing was pushed; run this again with --push"
			     : "nothing moves, so there is nothing to push");
	return 0;
}

int migrate(struct runner *runner, const struct migrate_options *options,
	    const char **standing, struct error *err)
{
	struct migration m = { runner->arena, runner, options,
			       options->watchlist, .err = err };
	int status;

	pairing_watch(&m.watchlist);
	duplicates_watch(&m.watchlist);
	status = run(&m);
	*standing = migration_standing(&m);
	return signal_caught() ? -1 : status;
}
