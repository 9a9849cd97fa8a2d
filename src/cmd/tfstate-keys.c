/* tfstate-keys: suggest the attributes that could be keys. */

#include "cmd/cli.h"
#include "keys/keys.h"

static const struct flag flags[] = {
	{ "-s, --select SELECTOR", 's',
	  "look only at what a selector matches" },
	{ "-E REGEX", 'E', "the same, by regular expression" },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfstate-keys",
	.usage = "[-s SELECTOR]... [FILE]",
	.flags = flags,
	.summary =
		"For each resource or module that is keyed by index, suggest attributes\n"
		"for tfstate-rekey --by, and leaders for --like and --via.\n",
	.closing =
		"Examples:\n"
		"  terraform state pull | tfstate-keys -s aws_instance.web | jq\n"
		"  tfstate-keys old.tfstate | jq -c '[.select, .candidates[0].by]'\n",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct buf out = { .arena = &cli->arena };
	struct selectors selectors = { 0 };
	struct watchlist watchlist = { 0 };
	const char *path = NULL;
	struct input input;
	struct state state;

	for (int option; (option = cli_next(cli)) >= 0;) {
		if (option == OPTION_OPERAND)
			cli_set_file(cli, &path);
		else
			cli_add_selector(cli, &selectors, option == 'E');
	}
	state_watch_ids(&watchlist);
	input = cli_read(cli, path);
	cli_check(cli,
		  state_read(&cli->arena, input.text, &watchlist, &state,
			     &cli->err),
		  &input);
	cli_check(cli,
		  keys_write_records(&out, &state, selectors.items,
				     selectors.count, &cli->err),
		  &input);
	cli_write_buf(cli, &out);
	return 0;
}
