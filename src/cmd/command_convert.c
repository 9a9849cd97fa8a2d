/* tfrekey, with no command: count becomes for_each. */

#include "cmd/commands.h"

#include "cmd/editing.h"
#include "refactor/convert/convert.h"

enum {
	ALL = OPTION_AFTER_EDITING
};

static const struct option options[] = {
	{ "by", required_argument, NULL, BY },
	{ "keys", required_argument, NULL, KEYS },
	{ "like", required_argument, NULL, LIKE },
	{ "missing-ok", no_argument, NULL, MISSING_OK },
	{ "all", no_argument, NULL, ALL },
	EDITING_OPTIONS,
	COMMON_OPTIONS,
};

static const struct program program = {
	.name = "tfrekey",
	.usage =
		"[OPTION]... [--all | SELECTOR [ACTION]...] [-- PLAN-ARGUMENT...]",
	.short_options = EDITING_SHORT_OPTIONS,
	.long_options = options,
	.help = "Rewrite a block's count as for_each, with its followers, and write moved blocks.\n"
		"Every root and workspace that shares the code is planned before and after, and\n"
		"no file changes unless objects only move. With no selector, list what converts.\n"
		"\n"
		"  --by TEMPLATE        make the key as this argument is made\n"
		"  --keys LIST          name the instances of a plain number: a,b,c\n"
		"  --like SELECTOR      follow a block with the same literal count\n"
		"  --all                convert all that the list offers\n"
		"  --missing-ok         go on although no root has a state\n"
		"\n"
		"  -n, --dry-run        only show the patch\n"
		"  -C, --directory DIR  start there\n"
		"  --push               move the states, and write no moved blocks\n"
		"  --allow KINDS[:SELECTOR]\n"
		"                       accept such differences between the plans\n"
		"  --skip PATH          leave out a root, a .tfvars file or DIR@WORKSPACE\n"
		"  --no-plan            only validate, in a module that has no state\n"
		"  -h, --help           show this; --version shows the version\n"
		"\n"
		"'tfrekey check' guards a pull request, and has its own --help. TERRAFORM=tofu\n"
		"chooses the program. For other tasks, see the guide: man 7 tfrekey\n"
		"\n"
		"Examples:\n"
		"  tfrekey aws_instance.web\n"
		"  tfrekey --all -- '-var-file={workspace}.tfvars'\n",
};

static int list(struct cli *cli, const struct config *config)
{
	struct buf out = { .arena = &cli->arena };

	convert_list(&out, config, LIST_COMMANDS);
	if (!out.len || *out.ptr == '#')
		cli_note(cli, "nothing to convert");
	cli_write_buf(cli, &out);
	return 0;
}

int command_convert(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct rekeying rekeying = { cli, .takes_bare_selectors = true };
	struct editing editing = { .cli = cli };
	struct refactoring refactoring;
	struct convert_options how;
	bool takes_all = false, has_rules;

	for (int option; (option = cli_next(cli)) >= 0;) {
		takes_all |= option == ALL;
		if (!editing_take(&editing, option))
			rekeying_take(&rekeying, option);
	}
	has_rules = rekeying_end(&rekeying);
	if (rekeying.path)
		cli_usage_error(
			cli,
			"'%s' is no selector; the state is pulled, and not named",
			rekeying.path);
	if (has_rules && takes_all)
		cli_usage_error(
			cli,
			"--all takes no selector; leave out one or the other");
	editing_read(&editing, !has_rules && !takes_all);
	if (!has_rules && !takes_all)
		return list(cli, &editing.config);
	how = (struct convert_options){ takes_all,
					rekeying.missing_ok ||
						editing.options.only_shows ||
						editing.options.only_validates,
					editing.options.only_validates };
	cli_check(cli,
		  convert_as_refactoring(
			  &cli->arena, &editing.config, rekeying.rules.items,
			  rekeying.rules.count, how, &refactoring, &cli->err),
		  NULL);
	return refactoring.context ? editing_finish(&editing, &refactoring)
				   : list(cli, &editing.config);
}
