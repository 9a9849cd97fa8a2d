/*
 * tfconfig-rekey: edit the code by a rule, and write the moves that go with it.
 * Unlike tfrekey, it runs no Terraform, and takes what it must know from a
 * state.
 */

#include "base/path.h"
#include "cmd/rekeying.h"
#include "edit/patch.h"
#include "edit/save.h"
#include "refactor/convert/convert.h"
#include "refactor/mv/mv.h"

#include <signal.h>
#include <stdlib.h>

enum {
	DIFF = OPTION_AFTER_REKEYING,
	RULES,
	LIST,
	ADDRESSES,
	IF,
	SOURCE
};

static const struct flag flags[] = {
	{ "", 0,
	  "Actions, as in tfstate-rekey; without one, a count is keyed by its list's items:" },
	{ "--by TEMPLATE", BY, "make the key as this argument is made" },
	{ "--keys LIST", KEYS, "name each index: a,b,c" },
	{ "--like SELECTOR", LIKE,
	  "follow a block with the same literal count" },
	{ "--to TEMPLATE", TO, "move it, as 'tfrekey mv' does" },
	{ "--if CONDITION", IF, "with --to: the condition of a new toggle" },
	{ "--source DIR", SOURCE, "with --to: where to make a new module" },
	{ "", 0, "Options:" },
	{ "-i, --in-place", 'i', "also edit the files, all or none" },
	{ "--diff", DIFF, "write a patch instead; needs no state" },
	{ "--rules", RULES, "write the arguments of tfstate-rekey instead" },
	{ "--list", LIST,
	  "write a record for each count, with the rule to use" },
	{ "--addresses", ADDRESSES, "write the address of each declaration" },
	{ "-C, --directory DIR", 'C', "the root module, if it is not here" },
	{ "--missing-ok", MISSING_OK,
	  "let the state have no instance of the block" },
	{ "-E REGEX", 'E', NULL },
	{ "--via PATH", VIA, NULL },
	{ "--drop N", DROP, NULL },
	{ "--insert N", INSERT, NULL },
	{ "-m, --moves FILE", 'm', NULL },
	{ "-n, --dry-run", 'n', NULL },
	{ "--keep-serial", KEEP_SERIAL, NULL },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfconfig-rekey",
	.usage =
		"[-C DIR] [-i | --diff | --rules | --list] [SELECTOR [ACTION]]... [STATE]",
	.flags = flags,
	.summary =
		"Edit the .tf files by the rule that moves the state: rewrite count as for_each,\n"
		"or move a block. Read the state, and write the moves that go with the new code.\n",
	.closing =
		"Examples:\n"
		"  tfconfig-rekey --diff aws_instance.web --to module.app.aws_instance.web\n"
		"  terraform state pull | tfconfig-rekey -i aws_instance.web --by tags.Name |\n"
		"      tfmoves-emit >> moved.tf\n",
};

struct request {
	struct rekeying rekeying;
	const char *directory;
	bool diff, rules, list, addresses;
	struct mv_options moving;
};

static struct request parse_arguments(struct cli *cli)
{
	struct request request = {
		.rekeying = { cli, .takes_bare_selectors = true },
		.directory = ".",
		.moving = { .has_no_plans = true, .needs_targets = true }
	};
	struct rekeying *rekeying = &request.rekeying;

	for (int option; (option = cli_next(cli)) >= 0;) {
		request.diff |= option == DIFF;
		request.rules |= option == RULES;
		request.list |= option == LIST || option == ADDRESSES;
		request.addresses |= option == ADDRESSES;
		if (option == IF)
			request.moving.condition = optarg;
		if (option == SOURCE)
			request.moving.source = optarg;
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

static struct input read_state(struct cli *cli, const struct request *request,
			       const struct watchlist *watchlist,
			       struct state *state)
{
	struct input input = cli_read(cli, request->rekeying.path);

	cli_check(cli,
		  state_read(&cli->arena, input.text, watchlist, state,
			     &cli->err),
		  &input);
	return input;
}

/* Only tfrekey looks for the other code that may share such a file. */
static void refuse_links(struct cli *cli, const struct edits *edits)
{
	VEC_EACH (struct edited_file *file, edits->files) {
		const char *name = file->name;
		if (path_is_link(name))
			error_refuse(
				&cli->err,
				"%s is a link, so other code may share it, and would change without its moves; "
				"use tfrekey, which follows links",
				name);
	}
	cli_check(cli, error_status(&cli->err), NULL);
}

/*
 * New code without its moves would destroy everything, so signals wait, and the
 * records go first.
 */
static void save(struct cli *cli, const struct edits *edits,
		 const struct buf *records)
{
	struct rope out = { .arena = &cli->arena };
	struct journal journal;
	sigset_t all;

	refuse_links(cli, edits);
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	cli_check(cli, save_begin(&journal, edits, &cli->err), NULL);
	rope_add(&out, buf_str(records));
	if (cli_try_write(cli, &out) < 0) {
		save_abandon(&journal);
		exit(2);
	}
	cli->err.hint = "the code is as it was, so do not use the records";
	cli_check(cli, save_commit(&journal, &cli->err), NULL);
}

static void finish(struct cli *cli, const struct request *request,
		   struct edits *edits, struct buf *out)
{
	cli_check(cli, edits_settle(edits, &cli->err), NULL);
	if (request->diff) {
		out->len = 0;
		patch_write(out, edits, NULL);
	}
	if (request->rekeying.in_place)
		save(cli, edits, out);
	else
		cli_write_buf(cli, out);
}

static void convert(struct cli *cli, const struct request *request,
		    const struct config *config)
{
	const struct rekeying *rekeying = &request->rekeying;
	struct converter *converter =
		convert_begin(&cli->arena, config, rekeying->rules.items,
			      rekeying->rules.count, &cli->err);
	struct edits edits = { .arena = &cli->arena };
	struct buf out = { .arena = &cli->arena };
	struct watchlist watchlist = { 0 };
	struct state state;
	struct input input;

	if (request->moving.condition || request->moving.source)
		cli_usage_error(cli,
				"--if and --source are for a rule with --to");
	cli_check(cli, converter ? 0 : -1, NULL);
	if (request->rules) {
		buf_printf(&out, "%s\n", convert_rules(converter));
		cli_write_buf(cli, &out);
		return;
	}
	if (!request->diff || rekeying->path) {
		cli_check(cli, convert_watch(converter, &watchlist), NULL);
		input = read_state(cli, request, &watchlist, &state);
		cli_check(cli,
			  convert_move(&out, converter, &state,
				       rekeying->missing_ok),
			  &input);
	}
	cli_check(cli, convert_edit(converter, &edits), NULL);
	finish(cli, request, &edits, &out);
}

static void move(struct cli *cli, const struct request *request,
		 const struct config *config)
{
	const struct rekeying *rekeying = &request->rekeying;
	struct evidence evidence = { .root = config->roots.items };
	struct edits edits = { .arena = &cli->arena };
	struct buf out = { .arena = &cli->arena };
	struct placed_moves moves = { 0 };
	struct refactoring refactoring;
	struct state state;

	cli_check(cli,
		  mv_as_refactoring(&cli->arena, config, rekeying->rules.items,
				    rekeying->rules.count, request->moving,
				    &refactoring, &cli->err),
		  NULL);
	if (rekeying->path || refactoring.needs_values ||
	    !(request->diff || request->rules)) {
		read_state(cli, request, &rekeying->watchlist, &state);
		evidence.state = &state;
		refactoring.learn(refactoring.context, &evidence);
	}
	cli_check(cli, refactoring.edit(refactoring.context, &edits, &moves),
		  NULL);
	if (request->rules)
		buf_printf(&out, "%s\n",
			   moves_as_rules(&cli->arena, &moves,
					  config_home(config)));
	else if (evidence.state)
		cli_check(cli,
			  moves_write_records(&out, &moves, config_home(config),
					      &state, rekeying->missing_ok,
					      &cli->err),
			  NULL);
	finish(cli, request, &edits, &out);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct request request = parse_arguments(cli);
	struct buf out = { .arena = &cli->arena };
	struct config config;

	do
		cli_check(cli,
			  config_read(&cli->arena, request.directory, &config,
				      &cli->err),
			  NULL);
	while (cli_recover(cli, &config, request.rekeying.in_place));
	if (!request.list) {
		(mv_takes(&cli->arena, &config, request.rekeying.rules.items,
			  request.rekeying.rules.count)
			 ? move
			 : convert)(cli, &request, &config);
		return 0;
	}
	if (request.addresses)
		mv_list(&out, &config);
	else
		convert_list(&out, &config,
			     request.rules ? LIST_RULES : LIST_RECORDS);
	cli_write_buf(cli, &out);
	return 0;
}
