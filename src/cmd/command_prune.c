/* tfrekey prune. */

#include "cmd/commands.h"

#include "cmd/editing.h"
#include "refactor/prune.h"

static const struct option options[] = {
	{ "dry-run", no_argument, NULL, 'n' },
	{ "directory", required_argument, NULL, 'C' },
	{ "skip", required_argument, NULL, EDITING_SKIP },
	COMMON_OPTIONS,
};

static const struct program program = {
	.name = "tfrekey",
	.usage = "prune [OPTION]... [-- PLAN-ARGUMENT...]",
	.short_options = EDITING_SHORT_OPTIONS,
	.long_options = options,
	.help = "Delete the moved, removed and import blocks that every state has passed, in\n"
		"the roots under this directory and the modules that they call.\n"
		"\n"
		"  -n, --dry-run        only show the patch\n"
		"  -C, --directory DIR  start there\n"
		"  --skip PATH          leave out a root or DIR@WORKSPACE, and keep its blocks\n"
		"\n"
		"Examples:\n"
		"  tfrekey prune\n"
		"  tfrekey prune -C envs/prod -- '-var-file={workspace}.tfvars'\n",
};

int command_prune(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct editing editing = { cli, .may_lack_code = true };
	struct refactoring refactoring;

	for (int option; (option = cli_next(cli)) >= 0;)
		if (!editing_take(&editing, option))
			cli_usage_error(
				cli,
				"prune takes no operand; name a directory with -C");
	editing_read(&editing, false);
	if (prune_as_refactoring(&cli->arena, &editing.config, &refactoring,
				 &cli->err))
		return editing_finish(&editing, &refactoring);
	cli_note(cli, "there is no moved, removed or import block");
	return 0;
}
