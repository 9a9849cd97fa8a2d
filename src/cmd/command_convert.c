/* tfrekey, with no command: count becomes for_each. */

#include "cmd/commands.h"

#include "cmd/editing.h"
#include "refactor/convert/convert.h"

enum {
	ALL = OPTION_AFTER_EDITING
};

static const struct flag flags[] = {
	{ "--all", ALL, "convert every count that the list offers" },
	{ "--by TEMPLATE", BY, "make the key as this argument is made" },
	{ "--keys LIST", KEYS, "name each index: a,b,c" },
	{ "--like SELECTOR", LIKE,
	  "follow a block with the same literal count" },
	{ "--to TEMPLATE", TO, "move it, as mv does" },
	MOVING_FLAGS,
	{ "--missing-ok", MISSING_OK, "go on although no root has a state" },
	EDITING_FLAGS,
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfrekey",
	.usage =
		"[OPTION]... [--all | SELECTOR [ACTION]...] [-- PLAN-ARGUMENT...]",
	.flags = flags,
	.summary =
		"Refactor Terraform code, with moved blocks. No file changes unless plans show\n"
		"that objects only move. Each command has its own --help; see also 'man tfrekey'.\n",
	.closing =
		"Examples:\n"
		"  tfrekey                    list the counts that can become for_each\n"
		"  tfrekey aws_instance.web   convert one, with its followers\n"
		"  tfrekey mv FROM... TO      rename; into or out of a module; toggles; keys\n"
		"  tfrekey fold FROM... TO    make one for_each of several copies\n"
		"  tfrekey find               write the moved blocks for edits of your own\n"
		"  tfrekey prune              delete the moved blocks that all states have passed\n"
		"  tfrekey check              guard a pull request\n",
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
	struct editing editing = { cli, .moving = { .needs_targets = true } };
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
	if (mv_takes(&cli->arena, &editing.config, rekeying.rules.items,
		     rekeying.rules.count))
		return editing_move(&editing, rekeying.rules.items,
				    rekeying.rules.count);
	if (editing.moving.condition || editing.moving.source)
		cli_usage_error(cli,
				"--if and --source are for a rule with --to");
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
