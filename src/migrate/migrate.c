#include "migrate/migrate.h"

#include "migrate/copy.h"
#include "migrate/files.h"
#include "migrate/push.h"
#include "migrate/records.h"
#include "migrate/rules.h"
#include "migrate/search.h"
#include "migrate/standing.h"
#include "migrate/terraform.h"
#include "migrate/verdict.h"
#include "state/doubles.h"

static int add_remote(struct migration *m, struct directory *directory,
		      const char *workspace)
{
	const struct migrate_options *options = m->options;
	struct remote remote = { .directory = directory,
				 .workspace = workspace,
				 .doomed = { .arena = m->arena } };
	struct strings given = { 0 };

	if (strchr(workspace, '/'))
		return error_at(
			m->err, NULL,
			"'%s' cannot be the name of a workspace; see '%s workspace list'",
			workspace, directory->command);
	strings_add_all(m->arena, &given, &directory->plan_arguments);
	strings_add_all(m->arena, &given, &options->plan_arguments);
	if (plan_arguments_read(m->arena, &given, &directory->environment,
				workspace, options->allowances.any_change,
				&remote.arguments, m->err) < 0)
		return -1;
	VEC_ADD(m->arena, m->remotes, remote);
	return 0;
}

static int add_directory(struct migration *m, const char *home)
{
	struct directory *directory = NEW(m->arena, struct directory, 1);
	const char *name = home ? home : ".";

	VEC_ADD(m->arena, m->directories, directory);
	VEC_ADD(m->arena, m->names.list,
		m->options->into.list.count ? str_from(name) : NO_STR);
	return directory_open(m->arena, m->options->command, home, directory,
			      m->err);
}

static int add_parties(struct migration *m)
{
	const struct strings *workspaces = &m->options->workspaces,
			     *into = &m->options->into;
	size_t count = workspaces->list.count ? workspaces->list.count : 1,
	       size = into->list.count + 1;

	for (size_t i = 0; i < size; i++)
		if (add_directory(m, i ? into->list.items[i - 1] : NULL) < 0)
			return -1;
	for (size_t i = 0; i < count * size; i++) {
		struct directory *directory = m->directories.items[i % size];

		if (add_remote(m, directory,
			       workspaces->list.count
				       ? workspaces->list.items[i / size]
				       : directory_workspace(m->arena,
							     directory)) < 0)
			return -1;
	}
	for (size_t i = 0; i < count; i++)
		VEC_ADD(m->arena, m->parties,
			(struct party){ .remotes = m->remotes.items + i * size,
					.count = size });
	return 0;
}

static int prepare(struct migration *m, struct remote *first)
{
	bool may_be_mistyped = m->options->workspaces.list.count ||
			       (environment_get(&first->directory->environment,
						"TF_WORKSPACE") &&
				strcmp(first->workspace, "default") != 0);

	if (rehearsal_prepare(m, first->directory) < 0)
		return -1;
	return may_be_mistyped ? terraform_check_workspaces(m, first) : 0;
}

/* To take an object out of one would then take it out of the other. */
static int check_distinct(struct migration *m, const struct remote *a,
			  const struct remote *b)
{
	if (state_is_blank(&a->pulled) ||
	    state_serial(&a->pulled) != state_serial(&b->pulled) ||
	    !states_are_equal(m->arena, &a->pulled, &b->pulled, true))
		return 0;
	return error_refuse(
		m->err,
		"%s and %s have the same state; give each a backend, or a key in it, of its own, "
		"and let a new one start empty",
		remote_name(a), remote_name(b));
}

static int pull_and_move(struct migration *m, struct party *party)
{
	for (size_t i = 0; i < party->count; i++) {
		struct remote *remote = &party->remotes[i];
		int found;

		migration_say(m, "pulling the state of workspace %s%s%s",
			      remote->workspace, i ? " in " : "",
			      i ? remote_name(remote) : "");
		found = terraform_pull(m, remote, &remote->pulled);
		if (!found && !i)
			error_at(
				m->err, NULL, "there is no state here%s",
				m->parties.count > 1
					? " for that workspace; leave it out"
					: "; run this in an initialised Terraform directory, or in a "
					  "unit with TERRAFORM=terragrunt");
		for (size_t j = 0; found > 0 && j < i; j++)
			check_distinct(m, &party->remotes[j], remote);
		if (found < 0 || error_status(m->err) < 0)
			return -1;
	}
	if (m->options->matches)
		return 0;
	migration_say(m, "re-keying, and checking that only addresses change");
	if (move_as_told(m, party) < 0)
		return -1;
	if (party_has_moves(party))
		records_show(m, party);
	return 0;
}

static int rehearse_as_told(struct migration *m, struct party *party,
			    struct rehearsal *rehearsals)
{
	for (size_t i = 0; i < party->count; i++) {
		struct remote *remote = &party->remotes[i];

		migration_say(m, "rehearsing a plan against the new state%s",
			      of_remote(m, remote));
		if (rehearse(m, remote, &remote->copy, true, &rehearsals[i]) <
		    0)
			return -1;
		records_add_creations(m, party, i, &rehearsals[i].plan);
	}
	return 0;
}

/* A refusal is left in `refusals`, so that all the states are heard first. */
static int rehearse_party(struct migration *m, struct party *party,
			  struct error *refusals)
{
	struct rehearsal *rehearsals =
		NEW(m->arena, struct rehearsal, party->count);
	int status;

	if (!m->options->matches && !party_has_moves(party))
		return 0;
	status = (m->options->matches ? search_moves
				      : rehearse_as_told)(m, party, rehearsals);
	if (status == 0 && m->options->matches)
		records_show(m, party);
	if (status == 0) {
		judge_rehearsals(m, party, rehearsals, refusals);
		status = pushes_order(m, party);
	}
	for (size_t i = 0; i < party->count; i++)
		arena_release(&rehearsals[i].arena);
	return status;
}

static int rehearse_all(struct migration *m)
{
	struct error refusals = { .arena = m->arena };

	if (records_check_files(m) < 0)
		return -1;
	for (size_t i = 0; i < m->directories.count; i++)
		if (prepare(m, &m->remotes.items[i]) < 0)
			return -1;
	for (size_t i = 0; i < m->parties.count; i++)
		if (pull_and_move(m, &m->parties.items[i]) < 0)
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
	       !m->options->may_retype &&
	       !m->options->substitutions->list.count;
}

static int run(struct migration *m)
{
	bool any_moves = false;
	int status;

	if (private_directory_make(m->arena, m->err) < 0 || add_parties(m) < 0)
		return -1;
	status = rehearse_all(m);
	for (size_t i = 0; i < m->directories.count; i++)
		rehearsal_end(m->directories.items[i]);
	if (status < 0)
		return -1;
	for (size_t i = 0; i < m->parties.count; i++)
		any_moves |= party_has_moves(&m->parties.items[i]);
	if (any_moves && blocks_may_serve(m))
		records_weigh_blocks(m);
	if (any_moves && m->options->push)
		return push_all(m);
	migration_say(
		m, any_moves ? "nothing was pushed; run this again with --push"
			     : "nothing moves, so there is nothing to push");
	return 0;
}

int migrate(struct arena *arena, const struct migrate_options *options,
	    const char **standing, struct error *err)
{
	struct migration m = { arena, options, options->watchlist, .err = err };
	int status;

	pairing_watch(&m.watchlist);
	doubles_watch(&m.watchlist);
	signals_catch(files_clean_up);
	status = run(&m);
	files_clean_up();
	*standing = migration_standing(&m);
	return signal_caught() ? -1 : status;
}
