/* tfrekey check: the guard of a pull request. */

#include "cmd/commands.h"

#include "base/file.h"
#include "cmd/matching.h"
#include "terraform/stage.h"
#include "verify/guard.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* GitHub drops a summary of more than 1 MiB. */
#define MAX_SUMMARY_BYTES 1000000

enum {
	ALLOW = OPTION_AFTER_MATCHING
};

static const struct flag flags[] = {
	{ "-C, --directory DIR", 'C', "check that root; it may be repeated" },
	{ "-p PLAN", 'p', "read this saved plan, or its JSON, and make none" },
	{ "--strict", STRICT,
	  "also fail if any object is destroyed or replaced" },
	{ "--sure", SURE, "do not fail for a move that is only assumed" },
	{ "--allow KINDS[:SELECTOR]", ALLOW,
	  "say that a destroy, a replace or a crossed value is meant" },
	MATCHING_FLAGS,
	{ "--check", CHECK, NULL },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfrekey",
	.usage =
		"check [-C DIR]... [-p PLAN] [OPTION]... [-- PLAN-ARGUMENT...]",
	.flags = flags,
	.summary =
		"Fail a pull request whose plan destroys what a move would save, or gives an\n"
		"object its sibling's values. Write a report in Markdown, with no values, and\n"
		"add it to $GITHUB_STEP_SUMMARY. The status is 0 for a pass, 1 for a failure,\n"
		"and 2 if it could not tell.\n",
	.closing =
		"Examples:\n"
		"  tfrekey check -C envs/dev -C envs/prod -- -lock=false\n"
		"  tfrekey check -p tfplan --strict --allow destroy:aws_instance.old\n",
};

struct request {
	struct guard_options guard;
	struct strings roots, plan_arguments;
	const char *saved;
};

struct checked {
	struct directory directory;
	struct error err;
	struct rehearsal plan;
	/* Set if the plan is ours, of a workspace that nobody named. */
	struct workspace *unnamed;
};

static struct request parse_arguments(struct cli *cli)
{
	struct request request = { 0 };

	for (int option; (option = cli_next(cli)) >= 0;) {
		matching_take(cli, &request.guard.match, option);
		request.guard.is_strict |= option == STRICT;
		if (option == ALLOW)
			cli_add_allowance(cli, &request.guard.allowances,
					  ALL_KINDS);
		else if (option == 'C')
			strings_add(&cli->arena, &request.roots, optarg);
		else if (option == 'p')
			request.saved = optarg;
		else if (cli->options_ended)
			strings_add(&cli->arena, &request.plan_arguments,
				    optarg);
		else if (option == OPTION_OPERAND)
			cli_usage_error(
				cli,
				"name a saved plan with -p, and a root with -C");
	}
	if (!request.roots.count)
		strings_add(&cli->arena, &request.roots, NULL);
	return request;
}

/*
 * A saved plan is a zip file or, if it is encrypted or HCP Terraform's, JSON of
 * another kind.
 */
static bool read_as_json(struct checked *checked, const char *path)
{
	struct str text = file_text(&checked->plan.arena, path);

	if (!text.len || !str_find(text, STR("\"format_version\"")))
		return false;
	if (plan_read(&checked->plan.arena, text, &checked->plan.plan,
		      &checked->err) < 0)
		error_locate(&checked->err, path, text);
	return true;
}

static void queue_plan(const struct request *request, struct checked *checked)
{
	struct directory *directory = &checked->directory;
	struct arena *arena = directory->runner->arena;
	const char *saved = request->saved ? path_from(arena, directory->home,
						       request->saved)
					   : NULL,
		   *wanted = saved ? saved : directory->home;
	struct workspace *workspace;

	if (wanted && access(wanted, R_OK) < 0) {
		error_at(&checked->err, NULL, "cannot read %s: %s", wanted,
			 strerror(errno));
		return;
	}
	if ((saved && read_as_json(checked, saved)) ||
	    directory_open(directory) < 0)
		return;
	workspace = workspace_new(directory, directory_workspace(directory),
				  &request->plan_arguments, true);
	if (workspace && directory->home)
		workspace->label =
			arena_printf(arena, " in %s", directory->home);
	if (workspace && saved)
		plan_show(workspace, path_absolute(arena, saved),
			  &checked->plan);
	else if (workspace)
		plan_really(workspace, &checked->plan);
	if (!saved && !environment_get(&directory->environment, "TF_WORKSPACE"))
		checked->unnamed = workspace;
}

/*
 * A fresh `init`, as in CI, selects the workspace "default". If that has no
 * objects and there are other workspaces, its plan passes whatever the change
 * does to them.
 */
static void check_workspace(struct checked *checked)
{
	const struct plan *plan = &checked->plan.plan;
	struct strings names = { 0 };

	if (checked->err.fault || !checked->unnamed ||
	    strcmp(checked->unnamed->name, "default") != 0)
		return;
	for (size_t i = 0; i < plan->count; i++)
		if (plan->changes[i].addr.mode == MODE_MANAGED &&
		    plan->changes[i].action != ACTION_CREATE)
			return;
	workspace_list(checked->unnamed, &names);
	if (runner_wait(checked->directory.runner) == 0 && names.count > 1)
		error_at(
			&checked->err, NULL,
			"the workspace default%s has no objects, and there are others; set TF_WORKSPACE to the one to check",
			checked->unnamed->label);
}

static void add_to_summary(struct cli *cli, struct str report)
{
	const char *path = getenv("GITHUB_STEP_SUMMARY");
	struct buf text = { .arena = &cli->arena };

	if (!path || !*path)
		return;
	buf_add(&text, report);
	if (text.len > MAX_SUMMARY_BYTES) {
		for (text.len = MAX_SUMMARY_BYTES;
		     text.len && text.ptr[text.len - 1] != '\n';)
			text.len--;
		buf_puts(&text, "\nThe rest is in the log.\n");
	}
	cli_check(cli,
		  file_write(path, buf_str(&text), WRITE_APPEND, &cli->err),
		  NULL);
}

/*
 * Match the plans together, since one root may destroy what another creates.
 * Each root's own report gives the warnings and the errors.
 */
static struct changes match_roots(struct arena *arena,
				  const struct request *request,
				  const struct checked *all)
{
	struct plan *plans = NEW(arena, struct plan, request->roots.count);
	struct state_names names = { 0 };
	struct changes records = { 0 };
	struct match_totals totals;

	for (size_t i = 0; i < request->roots.count; i++) {
		if (all[i].err.fault)
			continue;
		plans[names.count] = all[i].plan.plan;
		VEC_ADD(arena, names, str_from(request->roots.items[i]));
	}
	if (names.count > 1)
		match_across(arena, plans, &names, &request->guard.match,
			     &records, &totals, NO_ERRORS(arena));
	return records;
}

/*
 * A plan can do without code in the directory, as through a wrapper. But if the
 * plan has failed, the lack of code is the likely cause.
 */
static void explain_failure(struct arena *arena, struct checked *checked,
			    const char *directory)
{
	struct config config;

	if (checked->err.fault && checked->directory.kind == DIRECTORY_PLAIN &&
	    config_read(arena, directory, &config, NO_ERRORS(arena)) < 0)
		config_check_home(&config, &checked->err);
}

static int give_up(struct cli *cli)
{
	cli_report_run(cli, "the plan could not be judged");
	return 2;
}

int command_check(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct request request = parse_arguments(cli);
	size_t count = request.roots.count;
	struct checked *all = NEW(&cli->arena, struct checked, count);
	struct runner *runner = cli_runner(cli);
	struct buf report = { .arena = &cli->arena };
	struct changes between = { 0 };
	bool has_failed = false;

	cli_check(cli, runner_start(runner, &cli->err), NULL);
	for (size_t i = 0; i < count; i++) {
		all[i].err.arena = &cli->arena;
		all[i].directory =
			(struct directory){ runner, &all[i].err,
					    .home = request.roots.items[i] };
		queue_plan(&request, &all[i]);
	}
	if (runner_wait(runner) < 0)
		return give_up(cli);
	if (count > 1)
		between = match_roots(&cli->arena, &request, all);
	for (size_t i = 0; i < count; i++) {
		const char *home = all[i].directory.home;
		struct guarded root = { &all[i].plan.plan, home ? home : ".",
					count > 1 };

		explain_failure(&cli->arena, &all[i], root.directory);
		check_workspace(&all[i]);
		if (error_take(&cli->err, &all[i].err, false) < 0)
			continue;
		buf_puts(&report, report.len ? "\n" : "");
		has_failed |= guard_judge(&report, root, &between,
					  &request.guard, &cli->err) > 0;
	}
	cli_write_buf(cli, &report);
	if (cli->err.fault)
		return give_up(cli);
	add_to_summary(cli, buf_str(&report));
	return has_failed;
}
