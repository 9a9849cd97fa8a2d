#include "migrate/migrate.h"

#include "diff/pairing.h"
#include "migrate/copy.h"
#include "migrate/files.h"
#include "migrate/push.h"
#include "migrate/records.h"
#include "migrate/search.h"
#include "migrate/terraform.h"
#include "migrate/verdict.h"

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

static int add_remotes(struct migration *m, struct directory *directory)
{
	const struct strings *workspaces = &m->options->workspaces;

	if (!workspaces->list.count)
		return add_remote(m, directory,
				  directory_workspace(m->arena, directory));
	for (size_t i = 0; i < workspaces->list.count; i++)
		if (add_remote(m, directory, workspaces->list.items[i]) < 0)
			return -1;
	return 0;
}

static int pull_and_move(struct migration *m, struct remote *remote)
{
	int found;

	migration_say(m, "pulling the state of workspace %s",
		      remote->workspace);
	found = terraform_pull(m, remote, &remote->pulled);
	if (!found)
		return error_at(
			m->err, NULL, "there is no state here%s",
			m->remotes.count > 1
				? " for that workspace; leave it out"
				: "; run this in an initialised Terraform directory, or in a "
				  "unit with TERRAFORM=terragrunt");
	if (found < 0 || !m->options->relocate)
		return found < 0 ? -1 : 0;
	migration_say(m, "re-keying, and checking that only addresses change");
	if (copy_by_rules(m, remote) < 0)
		return -1;
	if (remote->copy.has_moves)
		records_show(m, remote);
	return 0;
}

/* A refusal is left in the errors, so that all the states are heard first. */
static int rehearse_remote(struct migration *m, struct remote *remote,
			   struct error *refusals)
{
	struct rehearsal rehearsal = { 0 };
	int status;

	if (!m->options->relocate) {
		status = search_moves(m, remote, &rehearsal);
		if (status == 0)
			records_show(m, remote);
	} else if (remote->copy.has_moves) {
		migration_say(m, "rehearsing a plan against the new state%s",
			      of_remote(m, remote));
		status = rehearse(m, remote, &remote->copy, true, &rehearsal);
		if (status == 0)
			records_add_creations(m, remote, &rehearsal.plan);
	} else {
		return 0;
	}
	if (status == 0)
		judge_rehearsal(m, remote, &rehearsal, refusals);
	arena_release(&rehearsal.arena);
	return status;
}

static int rehearse_all(struct migration *m, struct directory *directory)
{
	struct error refusals = { .arena = m->arena };
	bool may_be_mistyped =
		m->options->workspaces.list.count ||
		(environment_get(&directory->environment, "TF_WORKSPACE") &&
		 strcmp(m->remotes.items->workspace, "default") != 0);

	if (records_check_files(m) < 0 || rehearsal_prepare(m, directory) < 0 ||
	    (may_be_mistyped && terraform_check_workspaces(m, directory) < 0))
		return -1;
	for (size_t i = 0; i < m->remotes.count; i++)
		if (pull_and_move(m, &m->remotes.items[i]) < 0)
			return -1;
	for (size_t i = 0; i < m->remotes.count; i++)
		if (rehearse_remote(m, &m->remotes.items[i], &refusals) < 0)
			return -1;
	if (signal_caught() || records_save(m) < 0)
		return -1;
	m->err->errors = refusals.errors;
	m->err->fault = refusals.fault;
	return error_status(m->err);
}

static int run(struct migration *m)
{
	struct directory *directory = NEW(m->arena, struct directory, 1);
	bool any_moves = false;
	int status;

	if (private_directory_make(m->arena, m->err) < 0 ||
	    directory_open(m->arena, m->options->command, directory, m->err) <
		    0 ||
	    add_remotes(m, directory) < 0)
		return -1;
	status = rehearse_all(m, directory);
	rehearsal_end(directory);
	if (status < 0)
		return -1;
	for (size_t i = 0; i < m->remotes.count; i++)
		any_moves |= m->remotes.items[i].copy.has_moves;
	if (any_moves && m->remotes.count > 1)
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
	signals_catch(files_clean_up);
	status = run(&m);
	files_clean_up();
	*standing = push_standing(&m);
	return signal_caught() ? -1 : status;
}
