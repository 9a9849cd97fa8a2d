/* tfstate-extract: a new state with only the selected objects. */

#include "cmd/cli.h"
#include "rewrite/extract.h"
#include "state/selection.h"

enum {
	MISSING_OK = OPTION_FIRST_OWN
};

static const struct flag flags[] = {
	{ "-E REGEX", 'E', "select by regular expression" },
	{ "--missing-ok", MISSING_OK, "let a selector match nothing" },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfstate-extract",
	.usage = "[--missing-ok] [-E] SELECTOR... [FILE]",
	.flags = flags,
	.summary =
		"Write a new state that has only the selected objects. It has no outputs, and a\n"
		"lineage of its own, so it cannot be pushed over the state that it came from.\n"
		"A SELECTOR is an address with * wildcards, or -E REGEX; see tfrekey(5).\n",
	.closing =
		"Examples:\n"
		"  tfstate-extract module.network old.tfstate > network.tfstate\n"
		"  tfstate-rekey module.network --forget old.tfstate > rest.tfstate\n",
};

struct request {
	struct selectors selectors;
	const char *path;
	bool missing_ok;
};

static struct request parse_arguments(struct cli *cli)
{
	struct request request = { 0 };
	VEC(struct operand {
		char *text;
		bool is_regex;
	}) operands = { 0 };

	for (int option; (option = cli_next(cli)) >= 0;) {
		request.missing_ok |= option == MISSING_OK;
		if (option == 'E' || option == OPTION_OPERAND)
			VEC_ADD(&cli->arena, operands,
				(struct operand){ optarg, option == 'E' });
	}
	for (size_t i = 0; i < operands.count; i++) {
		const struct operand *operand = &operands.items[i];

		optarg = operand->text;
		if (i && i + 1 == operands.count && !operand->is_regex &&
		    cli_names_file(operand->text))
			request.path = operand->text;
		else
			cli_add_selector(cli, &request.selectors,
					 operand->is_regex);
	}
	if (!request.selectors.count)
		cli_usage_error(
			cli,
			"nothing to extract; give a selector, such as module.network");
	return request;
}

static int claim_selected(const struct request *request, struct moves *moves,
			  struct error *err)
{
	struct selection selection = { moves->arena, moves->state, { 0 } };
	struct subjects found = { 0 };

	VEC_EACH_PTR (const struct selector *selector, request->selectors)
		select_or_refuse(&selection, selector, request->missing_ok,
				 &found, err);
	VEC_EACH_PTR (const struct subject *subject, found)
		moves_claim_in_place(moves, *subject, program.name, false, err);
	return error_status(err);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct request request = parse_arguments(cli);
	struct input input = cli_read(cli, request.path);
	struct rope out = { .arena = &cli->arena };
	struct error *err = &cli->err;
	struct relocation relocation;
	struct state state;
	struct moves moves;

	cli_check(cli, state_read(&cli->arena, input.text, NULL, &state, err),
		  &input);
	moves = moves_new(&cli->arena, &state);
	moves.is_extract = true;
	cli_check(cli, claim_selected(&request, &moves, err), &input);
	cli_check(cli, moves_settle(&moves, &relocation, err), &input);
	cli_check(cli, state_extract(&moves, &relocation, &out, err), &input);
	if (state.upgraded)
		cli_note_upgrade(cli);
	cli_write(cli, &out);
	return 0;
}
