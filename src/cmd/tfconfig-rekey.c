#include "cmd/rekeying.h"
#include "convert/convert.h"

#include <stdlib.h>

enum {
	DIFF = OPTION_AFTER_REKEYING,
	RULES,
	LIST
};

static const struct option options[] = {
	REKEYING_OPTIONS,
	{ "directory", required_argument, NULL, 'C' },
	{ "diff", no_argument, NULL, DIFF },
	{ "rules", no_argument, NULL, RULES },
	{ "list", no_argument, NULL, LIST },
	COMMON_OPTIONS,
};

static const struct program program = {
	.name = "tfconfig-rekey",
	.usage =
		"[-C DIR] [-i | --diff | --rules | --list] [SELECTOR [ACTION]]... [STATE]",
	.short_options = REKEYING_SHORT_OPTIONS "C:",
	.long_options = options,
	.help = "Rewrite count as for_each in the .tf files, by the rule that moves the state.\n"
		"Read the state, and write the moves of the block and of its followers.\n"
		"\n"
		"Actions, as in tfstate-rekey; without one, the key is the list's item:\n"
		"  --by TEMPLATE        make the key as this argument is made\n"
		"  --keys LIST          name each index: a,b,c\n"
		"  --like SELECTOR      follow a block with the same literal count\n"
		"\n"
		"Options:\n"
		"  -i, --in-place       also edit the files, all or none\n"
		"  --diff               write a patch instead; needs no state\n"
		"  --rules              write the arguments of tfstate-rekey instead\n"
		"  --list               write a record for each count, with the rule to use\n"
		"  -C, --directory DIR  the root module, if it is not here\n"
		"  --missing-ok         let the state have no instance of the block\n"
		"  -h, --help           show this; --version shows the version\n"
		"\n"
		"Examples:\n"
		"  tfconfig-rekey --diff aws_instance.web --by tags.Name\n"
		"  terraform state pull | tfconfig-rekey -i aws_instance.web --by tags.Name |\n"
		"      tfmoves-emit >> moved.tf\n",
};

struct request {
	struct rekeying rekeying;
	const char *directory;
	bool diff, rules, list;
};

static struct request parse_arguments(struct cli *cli)
{
	struct request request = { .rekeying = { cli,
						 .takes_bare_selectors = true },
				   .directory = "." };
	struct rekeying *rekeying = &request.rekeying;

	for (int option; (option = cli_next(cli)) >= 0;) {
		request.diff |= option == DIFF;
		request.rules |= option == RULES;
		request.list |= option == LIST;
		if (option == 'C')
			request.directory = optarg;
		rekeying_take(rekeying, option);
	}
	if (rekeying_end(rekeying) == request.list)
		cli_usage_error(
			cli,
			request.list
				? "--list shows every count, and takes no selector"
				: "nothing to do; name a block, or see them with --list");
	if (rekeying->record_paths.count || rekeying->dry_run ||
	    rekeying->keep_serial)
		cli_usage_error(
			cli,
			"--moves, --dry-run and --keep-serial have no use here; no file changes without -i");
	if (rekeying->in_place + request.diff +
		    (request.rules || request.list) >
	    1)
		cli_usage_error(cli,
				"keep one of -i, --diff, --rules and --list");
	return request;
}

static void find_moves(struct cli *cli, const struct request *request,
		       struct converter *converter, struct buf *records)
{
	struct input input = cli_read(cli, request->rekeying.path);
	struct watchlist watchlist = { 0 };
	struct state state;

	convert_watch(converter, &watchlist);
	cli_check(cli,
		  state_read(&cli->arena, input.text, &watchlist, &state,
			     &cli->err),
		  &input);
	cli_check(cli,
		  convert_move(records, converter, &state,
			       request->rekeying.missing_ok),
		  &input);
}

/* New code without its moves would destroy everything, so a failed write undoes it. */
static struct edits unrecorded;

static void put_back(void)
{
	struct arena arena = { 0 };

	edits_save(&unrecorded, true, &(struct error){ .arena = &arena });
	arena_release(&arena);
}

static void convert(struct cli *cli, const struct request *request,
		    const struct config *config, struct buf *out)
{
	const struct rekeying *rekeying = &request->rekeying;
	struct converter *converter =
		convert_begin(&cli->arena, config, rekeying->rules.items,
			      rekeying->rules.count, &cli->err);
	struct edits edits;

	cli_check(cli, converter ? 0 : -1, NULL);
	if (request->rules) {
		convert_write_rules(out, converter);
		return;
	}
	if (!request->diff || rekeying->path)
		find_moves(cli, request, converter, out);
	cli_check(cli, convert_edit(converter, &edits), NULL);
	if (request->diff) {
		out->len = 0;
		edits_write_patch(out, &edits);
	} else if (rekeying->in_place) {
		cli_check(cli, edits_save(&edits, false, &cli->err), NULL);
		unrecorded = edits;
		atexit(put_back);
	}
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct request request = parse_arguments(cli);
	struct buf out = { .arena = &cli->arena };
	struct config config;

	cli_check(
		cli,
		config_read(&cli->arena, request.directory, &config, &cli->err),
		NULL);
	if (request.list)
		convert_list(&out, &config, request.rules);
	else
		convert(cli, &request, &config, &out);
	cli_write_buf(cli, &out);
	unrecorded = (struct edits){ 0 };
	return 0;
}
