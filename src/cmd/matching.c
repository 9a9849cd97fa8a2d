#include "cmd/matching.h"

static void add_made(struct cli *cli, struct match_options *match)
{
	struct changes more = cli_read_changes(cli, optarg),
		       *made = NEW(&cli->arena, struct changes, 1);

	if (match->made)
		*made = *match->made;
	for (size_t i = 0; i < more.list.count; i++)
		VEC_ADD(&cli->arena, made->list, more.list.items[i]);
	match->made = made;
}

void matching_take(struct cli *cli, struct match_options *match, int option)
{
	match->exact |= option == EXACT;
	match->sure |= option == SURE;
	match->guess |= option == GUESS;
	match->collapse |= option == COLLAPSE;
	if (option == IGNORE)
		match_ignore(&cli->arena, match, str_from(optarg), &cli->err);
	else if (option == RETYPE_PAIR)
		match_retype(&cli->arena, match, str_from(optarg), &cli->err);
	else if (option == MADE)
		add_made(cli, match);
	cli_check(cli, error_status(&cli->err), NULL);
	if (match->sure && match->guess)
		cli_usage_error(
			cli,
			"--sure leaves out all that --guess adds; keep one of them");
}
