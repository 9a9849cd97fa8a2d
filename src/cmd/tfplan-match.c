/* tfplan-match: pair what a plan destroys with what it creates. */

#include "cmd/matching.h"

enum {
	PLAN = OPTION_AFTER_MATCHING
};

static const struct flag flags[] = {
	{ "--sure", SURE, "leave the assumed moves out" },
	MATCHING_FLAGS,
	{ "--plan NAME=FILE", PLAN,
	  "repeated: match across the plans of several directories" },
	{ "--check", CHECK, "exit 1 if there is any move" },
	{ "--strict", STRICT, "exit 1 if an old object is left unmatched" },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfplan-match",
	.usage = "[OPTION]... [FILE | --plan NAME=FILE...]",
	.flags = flags,
	.summary =
		"Pair what a plan would destroy with what it would create, and write the\n"
		"moves as JSON records. A move that the plan leaves in doubt is marked as\n"
		"assumed, and an object without a pair is written as unmatched.\n",
	.closing =
		"Examples:\n"
		"  terraform plan -out=tfplan\n"
		"  terraform show -json tfplan | tfplan-match | tfmoves-emit >> moved.tf\n"
		"  tfplan-match --ignore aws_instance:ami plan.json | tfmoves-emit -f text\n",
};

struct request {
	struct match_options match;

	const char *path;
	struct state_names names;
	VEC(const char *) paths; /* one for each name */
	bool strict, check;
};

static void add_plan(struct cli *cli, struct request *request)
{
	struct str name = cli_take_name(cli, "--plan");

	if (state_names_find(&request->names, name) < request->names.count)
		cli_usage_error(cli, "--plan has the name '%.*s' twice",
				STR_ARG(name));
	VEC_ADD(&cli->arena, request->names, name);
	VEC_ADD(&cli->arena, request->paths, optarg);
}

static struct request parse_arguments(struct cli *cli)
{
	struct request request = { 0 };

	for (int option; (option = cli_next(cli)) >= 0;) {
		matching_take(cli, &request.match, option);
		request.strict |= option == STRICT;
		request.check |= option == CHECK;
		if (option == PLAN)
			add_plan(cli, &request);
		else if (option == OPTION_OPERAND)
			cli_set_file(cli, &request.path);
	}
	if (request.paths.count && request.path)
		cli_usage_error(cli, "give every plan by --plan, or else none");
	if (!request.paths.count)
		VEC_ADD(&cli->arena, request.paths, request.path);
	return request;
}

static void warn_of_results(const struct match_totals *totals,
			    struct error *err)
{
	if (totals->assumed)
		error_warn(
			err,
			"%zu of %zu move%s only assumed; read %s, or pass --sure",
			totals->assumed, totals->moves,
			totals->moves == 1     ? " is"
			: totals->assumed == 1 ? "s is"
					       : "s are",
			totals->assumed == 1 ? "it" : "them");
	if (totals->doomed)
		error_warn(
			err,
			"%zu old object%s left unmatched, and would be destroyed; "
			"'tfmoves-emit -f text' shows which",
			totals->doomed, totals->doomed == 1 ? " is" : "s are");
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct request request = parse_arguments(cli);
	struct plan *plans = NEW(&cli->arena, struct plan, request.paths.count);
	struct buf out = { .arena = &cli->arena };
	struct error *err = &cli->err;
	struct match_totals totals = { 0 };
	struct changes records = { 0 };

	for (size_t i = 0; i < request.paths.count; i++) {
		struct input input = cli_read(cli, request.paths.items[i]);

		cli_check(cli,
			  plan_read(&cli->arena, input.text, &plans[i], err),
			  &input);
	}
	if (request.names.count)
		match_across(&cli->arena, plans, &request.names, &request.match,
			     &records, &totals, err);
	else
		match_as_records(&cli->arena, plans, &request.match, &records,
				 &totals, err);
	warn_of_results(&totals, err);
	cli_check(cli, error_status(err), NULL);
	match_write(&out, &records);
	cli_write_buf(cli, &out);
	if (request.check && totals.moves)
		cli_note(
			cli,
			"check failed: the plan destroys or overwrites what %zu move%s "
			"would save; pipe these records into tfmoves-emit",
			totals.moves, totals.moves == 1 ? "" : "s");
	return (request.strict && totals.unmatched) ||
	       (request.check && totals.moves);
}
