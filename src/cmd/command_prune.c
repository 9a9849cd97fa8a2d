/* tfrekey prune. */

#include "cmd/commands.h"

#include "cmd/editing.h"
#include "refactor/prune.h"

static const struct flag flags[] = {
	{ "-n, --dry-run", 'n', "only show the patch" },
	{ "-C, --directory DIR", 'C', "start there" },
	{ "--skip PATH", EDITING_SKIP,
	  "leave out a root or DIR@WORKSPACE, and keep its blocks" },
	BACKEND_FLAG,
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfrekey",
	.usage = "prune [OPTION]... [-- PLAN-ARGUMENT...]",
	.flags = flags,
	.summary =
		"Delete the moved, removed and import blocks that every state has passed, in\n"
		"the roots under this directory and the modules that they call.\n",
	.closing =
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
