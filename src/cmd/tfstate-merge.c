/* tfstate-merge: add the objects of some states to another. */

#include "base/shell.h"
#include "cmd/cli.h"
#include "rewrite/merge.h"

enum {
	KEEP_SERIAL = OPTION_FIRST_OWN,
	SHARED_IDS
};

static const struct flag flags[] = {
	{ "--keep-serial", KEEP_SERIAL,
	  "for a BASE that tfstate-rekey has changed since its pull" },
	{ "--shared-ids", SHARED_IDS,
	  "let objects of one type have the same id" },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfstate-merge",
	.usage = "[OPTION]... BASE [FILE]...",
	.flags = flags,
	.summary =
		"Write the state BASE with the objects of each FILE, or of standard input, added.\n"
		"BASE keeps its lineage and outputs, and its serial rises by one. It may be an\n"
		"empty file. An occupied address is refused, and so is an object that is there\n"
		"already under another.\n",
	.closing = "Examples:\n"
		   "  tfstate-extract module.network old.tfstate |\n"
		   "      tfstate-merge network.tfstate > new.tfstate\n",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct merge_options request = { 0 };
	struct rope out = { .arena = &cli->arena };
	struct strings paths = { 0 }, names = { 0 };
	struct watchlist watchlist = { 0 };
	struct states parts = { 0 };
	struct input *inputs;
	bool any_upgraded = false;

	for (int option; (option = cli_next(cli)) >= 0;) {
		request.keep_serial |= option == KEEP_SERIAL;
		request.may_share_ids |= option == SHARED_IDS;
		if (option == OPTION_OPERAND)
			strings_add(&cli->arena, &paths, optarg);
	}
	if (!paths.count)
		cli_usage_error(cli, "name the state to merge into");
	if (paths.count == 1)
		strings_add(&cli->arena, &paths, NULL);
	duplicates_watch(&watchlist);
	inputs = NEW(&cli->arena, struct input, paths.count);
	for (size_t i = 0; i < paths.count; i++) {
		struct state *state = NEW(&cli->arena, struct state, 1);

		inputs[i] = cli_read(cli, paths.items[i]);
		cli_check(cli,
			  (i ? state_read : state_read_or_blank)(
				  &cli->arena, inputs[i].text, &watchlist,
				  state, &cli->err),
			  &inputs[i]);
		any_upgraded |= state->upgraded;
		strings_add(&cli->arena, &names, inputs[i].name);
		VEC_ADD(&cli->arena, parts, state);
	}
	request.names = names.items;
	if (state_merge(&parts, request, &out, &cli->err) < 0) {
		for (size_t i = 0; i < paths.count; i++)
			error_locate(&cli->err, inputs[i].name, inputs[i].text);
		return cli_report(cli);
	}
	if (any_upgraded)
		cli_note_upgrade(cli);
	cli_write(cli, &out);
	return 0;
}
