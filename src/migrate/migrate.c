/*
 * The steps of tfstate-migrate, in order: open the directories, pull, move,
 * rehearse, judge, and push. Each step is taken for every state before the next
 * step, so nothing is pushed until all states have passed.
 */

#include "migrate/migrate.h"

#include "base/path.h"
#include "migrate/copy.h"
#include "migrate/outputs.h"
#include "migrate/push.h"
#include "migrate/records.h"
#include "migrate/search.h"
#include "state/duplicates.h"
#include "terraform/hcp.h"
#include "terraform/private.h"
#include "terraform/stage.h"
#include "terraform/workspace.h"

static int add_remote(struct migration *m, size_t position, const char *name,
		      bool is_among_several)
{
	struct directory *directory = m->directories.items[position];
	const struct migrate_options *options = m->options;
	struct remote remote = { .doomed = { .arena = m->arena } };
	struct buf label = { .arena = m->arena };

	remote.workspace =
		workspace_new(directory, name, &options->plan_arguments,
			      options->allowances.any_change);
	if (!remote.workspace)
		return -1;
	for (size_t i = 0; i < position; i++) {
		const struct workspace *other =
			m->remotes.items[m->remotes.count - 1 - i].workspace;

		if (other->directory != directory)
			continue;
		if (!strcmp(other->name, name))
			return error_at(
				m->err, NULL,
				"--into: workspace %s %s is named already; name another directory, or another workspace as DIR@WORKSPACE",
				name, directory_place(directory));
		remote.name = m->names.items[position].ptr;
	}
	if (is_among_several)
		buf_printf(&label, " of workspace %s", name);
	if (options->into.count)
		buf_printf(&label, " in %s", remote_name(&remote));
	remote.workspace->label = buf_cstr(&label);
	remote.workspace->watchlist = &m->watchlist;
	VEC_ADD(m->arena, m->remotes, remote);
	return 0;
}

/*
 * Two workspaces of one directory share its stage. The second is then called
 * DIR@WORKSPACE.
 */
static int add_directory(struct migration *m, const char *home,
			 const char *workspace)
{
	const char *name = home ? home : ".";
	struct directory *directory = NULL;

	VEC_EACH (struct directory *item, m->directories) {
		const char *known = item->home;

		if (!strcmp(path_real(m->arena, known ? known : "."),
			    path_real(m->arena, name)))
			directory = item;
	}
	if (directory) {
		name = arena_printf(m->arena, "%s@%s", name,
				    workspace ? workspace
					      : directory_workspace(directory));
	} else {
		directory = NEW(m->arena, struct directory, 1);
		*directory =
			(struct directory){ m->runner, m->err, .home = home };
		directory_open(directory);
	}
	VEC_ADD(m->arena, m->directories, directory);
	VEC_ADD(m->arena, m->names,
		m->options->into.count ? str_from(name) : NO_STR);
	return error_status(m->err);
}

/*
 * A selected workspace is easily forgotten, and prod's objects must not go to
 * default.
 */
static int check_selected(struct migration *m)
{
	const struct workspace *first = m->remotes.items[0].workspace;

	for (size_t i = 1; i < m->directories.count; i++) {
		const struct workspace *other = m->remotes.items[i].workspace;

		if (!m->options->into_workspaces.items[i - 1] &&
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
	const struct strings *workspaces = &m->options->workspaces,
			     *into = &m->options->into;
	size_t count = workspaces->count ? workspaces->count : 1,
	       size = into->count + 1;

	for (size_t i = 0; i < size; i++)
		if (add_directory(m, i ? into->items[i - 1] : NULL,
				  i ? m->options->into_workspaces.items[i - 1]
				    : NULL) < 0)
			return -1;
	for (size_t i = 0; i < count * size; i++) {
		struct directory *directory = m->directories.items[i % size];
		const char *name = i % size ? m->options->into_workspaces
						      .items[i % size - 1]
					    : NULL;

		if (!name)
			name = workspaces->count
				       ? workspaces->items[i / size]
				       : directory_workspace(directory);
		if (add_remote(m, i % size, name, count > 1) < 0)
			return -1;
	}
	for (size_t i = 0; i < count; i++)
		VEC_ADD(m->arena, m->parties,
			(struct party){ .remotes = m->remotes.items + i * size,
					.count = size });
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
	VEC_EACH_PTR (const struct remote *remote, m->remotes) {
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

	for (size_t i = 0; i < m->directories.count; i++) {
		struct workspace *first = m->remotes.items[i].workspace;

		if ((options->plans && stage_prepare(first) < 0) ||
		    check_workspaces(m, first) < 0)
			return -1;
	}
	VEC_EACH_PTR (struct remote *remote, m->remotes) {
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
	if (state_is_blank(&party->remotes->pulled))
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

static int rehearse_as_told(struct migration *m, struct party *party,
			    struct rehearsal *rehearsals)
{
	for (size_t i = 0; i < party->count; i++)
		runner_say(m->runner,
			   "rehearsing a plan against the new state%s",
			   party->remotes[i].workspace->label);
	if (party_rehearse(m, party, NULL, true, rehearsals) < 0)
		return -1;
	for (size_t i = 0; i < party->count; i++)
		records_add_creations(m, party, i, &rehearsals[i].plan);
	return 0;
}

/*
 * A refusal goes into `refusals` and does not stop the run, so that the user
 * hears about every workspace at once.
 */
static int rehearse_party(struct migration *m, struct party *party,
			  struct error *refusals)
{
	struct rehearsal *rehearsals =
		NEW(m->arena, struct rehearsal, party->count);
	int status;

	if (!m->options->plans ||
	    (!m->options->matches && !party_has_moves(party)))
		return 0;
	status = (m->options->matches ? search_moves
				      : rehearse_as_told)(m, party, rehearsals);
	if (status == 0 && m->options->matches)
		records_show(m, party);
	if (status == 0) {
		judge_rehearsals(m, party, rehearsals, refusals);
		if (party->count > 1 && party_has_moves(party))
			status = outputs_add_to_copies(m, party, rehearsals);
	}
	if (status == 0)
		status = pushes_order(m, party);
	for (size_t i = 0; i < party->count; i++)
		arena_release(&rehearsals[i].arena);
	return status;
}

static int rehearse_all(struct migration *m)
{
	struct error refusals = { .arena = m->arena };

	if (records_check_files(m) < 0 || pull_all(m) < 0)
		return -1;
	for (size_t i = 0; i < m->parties.count; i++)
		if (move_party(m, &m->parties.items[i]) < 0)
			return -1;
	for (size_t i = 0; i < m->parties.count; i++)
		if (rehearse_party(m, &m->parties.items[i], &refusals) < 0)
			return -1;
	if (signal_caught() || records_save(m) < 0)
		return -1;
	m->err->errors = refusals.errors;
	m->err->fault = refusals.fault;
	return error_status(m->err);
}

static bool blocks_may_serve(const struct migration *m)
{
	return m->parties.count > 1 && m->directories.count == 1 &&
	       !m->options->may_retype && !m->options->substitutions->count;
}

static int run(struct migration *m)
{
	bool any_moves = false;

	if (runner_start(m->runner, m->err) < 0 || add_parties(m) < 0 ||
	    rehearse_all(m) < 0)
		return -1;
	VEC_EACH_PTR (const struct party *party, m->parties)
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
