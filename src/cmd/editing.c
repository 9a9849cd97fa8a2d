/*
 * What the editing commands of tfrekey share: their options, reading the code,
 * and handing the edit to verify/.
 */

#include "cmd/editing.h"

#include "base/file.h"
#include "config/tree.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool editing_take(struct editing *editing, int option)
{
	struct verify_options *options = &editing->options;
	struct cli *cli = editing->cli;

	if (cli->options_ended)
		strings_add(&cli->arena, &options->plan_arguments, optarg);
	else if (option == 'n')
		options->only_shows = true;
	else if (option == 'C')
		editing->directory =
			path_from(&cli->arena, editing->directory, optarg);
	else if (option == EDITING_ALLOW)
		cli_add_allowance(cli, &options->allowances, ALL_KINDS);
	else if (option == EDITING_PUSH)
		options->pushes = true;
	else if (option == EDITING_SKIP)
		strings_add(&cli->arena, &options->skipped, optarg);
	else if (option == EDITING_THIS_BACKEND)
		options->has_one_backend = true;
	else if (option == EDITING_NO_PLAN)
		options->only_validates = true;
	else if (option == EDITING_IF)
		editing->moving.condition = optarg;
	else if (option == EDITING_SOURCE)
		editing->moving.source = optarg;
	else
		return false;
	return true;
}

/*
 * A listing starts no process unless it is in a unit, so the runner starts
 * late.
 */
struct runner *editing_runner(struct editing *editing)
{
	struct runner *runner = editing->runner;

	if (!runner->mirror.top)
		cli_check(editing->cli,
			  runner_start(runner, &editing->cli->err), NULL);
	return runner;
}

static struct str ask_for_source(void *context, const char *unit)
{
	struct editing *editing = context;

	if (strcmp(unit, ".") != 0 &&
	    (editing->is_listing ||
	     is_skipped(&editing->cli->arena, &editing->options.skipped, unit)))
		return NO_STR;
	return terragrunt_source(editing_runner(editing), unit);
}

/*
 * After -C, a path may be meant from there, as our messages give it, or from
 * the user's shell.
 */
static void resolve_skipped(struct editing *editing, const char **given)
{
	struct arena *arena = &editing->cli->arena;
	const char *starts[] = { editing->directory, NULL },
		   *at = strrchr(*given, '@');

	for (size_t i = 0; i < 2 * COUNT_OF(starts); i++) {
		bool is_workspace = at && i >= COUNT_OF(starts);
		const char *name = is_workspace
					   ? arena_printf(
						     arena, "%.*s%s",
						     (int)(at - *given), *given,
						     at == *given ? "." : "")
					   : *given,
			   *path = path_from(
				   arena, starts[i % COUNT_OF(starts)], name);

		/* A link to a file that is not on this machine counts too. */
		if (lstat(path, &(struct stat){ 0 }) == 0) {
			*given = arena_printf(arena, "%s%s",
					      path_real(arena, path),
					      is_workspace ? at : "");
			return;
		}
	}
	cli_usage_error(editing->cli, "--skip %s: %s", *given, strerror(errno));
}

/* The directories that were made for a new root, the innermost first. */
static struct strings made;

static void remove_unused_directories(void)
{
	VEC_EACH (const char *item, made)
		rmdir(item);
}

/*
 * Terraform needs a directory to run in, even for a root that has no files yet.
 */
static void open_second_root(struct editing *editing)
{
	struct arena *arena = &editing->cli->arena;
	const char *path = path_real(arena, editing->into);
	struct strings names;

	if (!strcmp(path, path_real(arena, ".")))
		cli_usage_error(
			editing->cli,
			"--into names this directory, so no code would move; for another workspace of it, use tfstate-migrate --into");
	if (!made.count)
		atexit(remove_unused_directories);
	for (const char *up = path; access(up, F_OK) < 0;
	     up = path_directory(arena, up))
		strings_add(arena, &made, up);
	directory_make(arena, path);
	if (directory_list(arena, path, &names) < 0)
		cli_usage_error(editing->cli, "--into %s: %s", editing->into,
				strerror(errno));
	editing->into = path_relative(arena, path_real(arena, "."), path);
}

void editing_read(struct editing *editing, bool is_listing)
{
	const struct verify_options *options = &editing->options;
	struct cli *cli = editing->cli;

	if (options->pushes && options->only_validates)
		cli_usage_error(cli, "--push needs plans; leave out --no-plan");
	editing->is_listing = is_listing;
	editing->runner = cli_runner(cli);
	if (strchr(editing->runner->command, '/'))
		editing->runner->command =
			path_absolute(&cli->arena, editing->runner->command);
	for (size_t i = 0; i < options->skipped.count; i++)
		resolve_skipped(editing, &options->skipped.items[i]);
	editing->runner->moved_to = editing->directory;
	if (editing->directory && chdir(editing->directory) < 0)
		cli_usage_error(cli, "-C %s: %s", editing->directory,
				strerror(errno));

	do {
		if (editing->into)
			open_second_root(editing);
		cli_check(cli,
			  config_read_tree(&cli->arena,
					   (struct unit_asker){ ask_for_source,
								editing },
					   editing->into, &editing->config,
					   &cli->err),
			  NULL);
	} while (cli_recover(cli, &editing->config, !options->only_shows));
	if (!editing->may_lack_code || editing->config.roots.count == 1)
		cli_check(cli, config_check_home(&editing->config, &cli->err),
			  NULL);
}

int editing_finish(struct editing *editing,
		   const struct refactoring *refactoring)
{
	struct cli *cli = editing->cli;
	const char *standing;

	if (verify(editing_runner(editing), &editing->config, refactoring,
		   &editing->options, &standing, &cli->err) < 0)
		return cli_report_run(cli, standing);
	cli_warn(cli);
	return 0;
}

int editing_move(struct editing *editing, struct rule *const *rules,
		 size_t count)
{
	struct cli *cli = editing->cli;
	struct refactoring refactoring;

	editing->moving.skipped = editing->options.skipped;
	editing->moving.allowances = &editing->options.allowances;
	editing->moving.has_no_plans = editing->options.only_validates;
	cli_check(cli,
		  mv_as_refactoring(&cli->arena, &editing->config, rules, count,
				    editing->moving, &refactoring, &cli->err),
		  NULL);
	return editing_finish(editing, &refactoring);
}
