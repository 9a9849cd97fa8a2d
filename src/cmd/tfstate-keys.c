#include "cmd/cli.h"
#include "keys/keys.h"

static const struct option options[] = {
	{ "select", required_argument, NULL, 's' },
	COMMON_OPTIONS,
};

static const struct program program = {
	.name = "tfstate-keys",
	.usage = "[-s SELECTOR]... [FILE]",
	.short_options = "s:E:",
	.long_options = options,
	.help = "For each resource or module that is keyed by index, suggest attributes\n"
		"for tfstate-rekey --by, and leaders for --like and --via.\n"
		"\n"
		"  -s, --select SELECTOR  look only at what a selector matches\n"
		"  -E REGEX               the same, by regular expression\n"
		"  -h, --help             show this; --version shows the version\n"
		"\n"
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
