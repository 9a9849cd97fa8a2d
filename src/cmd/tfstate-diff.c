
#include "cmd/cli.h"
#include "diff/pushable.h"

enum {
	CHECK = OPTION_FIRST_OWN,
	PUSHABLE,
	EXIT_CODE,
	VALUES,
	COLLAPSE
};

static const struct option options[] = {
	{ "check", no_argument, NULL, CHECK },
	{ "pushable", no_argument, NULL, PUSHABLE },
	{ "exit-code", no_argument, NULL, EXIT_CODE },
	{ "values", no_argument, NULL, VALUES },
	{ "collapse", no_argument, NULL, COLLAPSE },
	COMMON_OPTIONS,
};

static const struct program program = {
	.name = "tfstate-diff",
	.usage = "[OPTION]... OLD [NEW]",
	.short_options = "",
	.long_options = options,
	.help = "Write one JSON record for each object that moved, changed, came or went\n"
		"between two states. NEW is standard input if it is left out.\n"
		"\n"
		"  --check      exit 1 unless every record is a move with nothing changed\n"
		"  --pushable   the same, and unless the serial is one higher and the\n"
		"               dependencies are the old ones, carried through the moves\n"
		"  --exit-code  exit 1 if there is any record\n"
		"  --values     add the old and new values, with secrets masked\n"
		"  --collapse   one record for a module or a resource that moved whole\n"
		"  -h, --help   show this; --version shows the version\n"
		"\n"
		"Examples:\n"
		"  tfstate-diff --pushable old.tfstate new.tfstate &&\n"
		"      terraform state push new.tfstate\n"
		"  terraform state pull | tfstate-diff --values old.tfstate\n",
};

struct request {
	const char *paths[2];
	bool check, pushable, exit_code, values, collapse;
};

static struct request parse_arguments(struct cli *cli)
{
	struct request request = { 0 };

	for (int option; (option = cli_next(cli)) >= 0;) {
		request.check |= option == CHECK || option == PUSHABLE;
		request.pushable |= option == PUSHABLE;
		request.exit_code |= option == EXIT_CODE;
		request.values |= option == VALUES;
		request.collapse |= option == COLLAPSE;
		if (option == OPTION_OPERAND)
			cli_set_file(cli,
				     &request.paths[request.paths[0] != NULL]);
	}
	if (!request.paths[BEFORE])
		cli_usage_error(cli, "name the old state");
	return request;
}

static void warn_of_serial(struct cli *cli, int64_t before, int64_t after)
{
	if (after > before && after - 1 > before)
		error_warn(&cli->err,
			   "the serial rose from %lld to %lld, so a push could "
			   "overwrite someone else's write; pass --keep-serial "
			   "to every tfstate-rekey after the first",
			   (long long)before, (long long)after);
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct request request = parse_arguments(cli);
	struct buf out = { .arena = &cli->arena };
	struct watchlist watchlist = { 0 };
	struct state states[2];
	struct pairing pairing;
	struct diff diff;
	size_t impure = 0;

	pairing_watch(&watchlist);
	for (enum side side = BEFORE; side <= AFTER; side++) {
		struct input input = cli_read(cli, request.paths[side]);

		cli_check(cli,
			  state_read(&cli->arena, input.text, &watchlist,
				     &states[side], &cli->err),
			  &input);
	}
	pairing = pairing_make(&cli->arena, &states[BEFORE], &states[AFTER]);
	diff = diff_make(&cli->arena, &pairing, request.values);
	if (request.collapse)
		diff_collapse(&cli->arena, &pairing, &diff);
	if (pairing.by_order)
		error_warn(&cli->err,
			   "%zu identical objects were paired in order; any "
			   "other pairing of them gives the same state",
			   pairing.by_order);
	if (request.check && !request.pushable)
		warn_of_serial(cli, state_serial(&states[BEFORE]),
			       state_serial(&states[AFTER]));
	diff_write_records(&out, &diff);
	cli_write_buf(cli, &out);

	for (size_t i = 0; request.check && i < diff.deltas.count; i++)
		impure += !is_pure_move(&diff.deltas.items[i]);
	if (impure)
		cli_note(cli,
			 "check failed: %zu of %zu records are more than a "
			 "move; do not push the new state",
			 impure, diff.deltas.count);
	if (request.pushable && !impure)
		cli_check(cli,
			  pushable_check(&pairing, diff.deltas.count > 0,
					 &cli->err),
			  NULL);
	return impure || (request.exit_code && diff.deltas.count);
}
