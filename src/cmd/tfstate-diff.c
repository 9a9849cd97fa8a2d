/*
 * tfstate-diff: say what differs between states, and whether that is safe to
 * push.
 */

#include "cmd/cli.h"
#include "diff/pushable.h"
#include "state/selection.h"

enum {
	CHECK = OPTION_FIRST_OWN,
	PUSHABLE,
	EXIT_CODE,
	VALUES,
	COLLAPSE,
	OLD,
	NEW_STATE,
	FORGET,
	RETYPE,
	REPLACE_PROVIDER
};

static const struct flag flags[] = {
	{ "--check", CHECK,
	  "exit 1 unless every record is a move with nothing changed" },
	{ "--pushable", PUSHABLE,
	  "the same, and unless the serial is one higher and the dependencies are kept; use this before every push" },
	{ "--exit-code", EXIT_CODE, "exit 1 if there is any record" },
	{ "--values", VALUES,
	  "add the old and new values, with secrets masked" },
	{ "--collapse", COLLAPSE,
	  "one record for a module or a resource that moved whole" },
	{ "--old NAME=FILE", OLD,
	  "one of several old states, between which objects go" },
	{ "--new NAME=FILE", NEW_STATE, "one of several new states" },
	{ "--forget SELECTOR", FORGET,
	  "let the checks accept that these objects are gone" },
	{ "--retype", RETYPE, "let them accept a change of type" },
	{ "--replace-provider FROM=TO", REPLACE_PROVIDER,
	  "let them accept another provider source" },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfstate-diff",
	.usage =
		"[OPTION]... (OLD [NEW] | --old NAME=FILE... --new NAME=FILE...)",
	.flags = flags,
	.summary =
		"Write one JSON record for each object that moved, changed, came or went\n"
		"between two states. NEW is standard input if it is left out.\n",
	.closing =
		"Examples:\n"
		"  tfstate-diff --pushable old.tfstate new.tfstate &&\n"
		"      terraform state push new.tfstate\n"
		"  terraform state pull | tfstate-diff --values old.tfstate\n"
		"  tfstate-diff --pushable --old app=old.tfstate \\\n"
		"      --new app=rest.tfstate --new network=network.tfstate\n",
};

/* One state's files; NULL for a side that it lacks, or for standard input. */
struct files {
	struct str name;
	const char *paths[2];
};

struct request {
	VEC(struct files) states;
	struct selectors forgotten;
	struct substitutions substitutions;
	struct survey_options survey;
	bool check, pushable, exit_code;
};

static void add_named(struct cli *cli, struct request *request, enum side side)
{
	const char *option = side == BEFORE ? "--old" : "--new";
	struct str name = cli_take_name(cli, option);
	size_t i = 0;

	while (i < request->states.count &&
	       !str_equal(request->states.items[i].name, name))
		i++;
	if (i == request->states.count)
		VEC_ADD(&cli->arena, request->states,
			(struct files){ .name = name });
	if (request->states.items[i].paths[side])
		cli_usage_error(cli, "%s has the name '%.*s' twice", option,
				STR_ARG(name));
	request->states.items[i].paths[side] = optarg;
}

static struct request parse_arguments(struct cli *cli)
{
	struct request request = { 0 };
	struct files unnamed = { 0 };
	bool has_side[2] = { false, false };

	for (int option; (option = cli_next(cli)) >= 0;) {
		request.check |= option == CHECK || option == PUSHABLE;
		request.pushable |= option == PUSHABLE;
		request.exit_code |= option == EXIT_CODE;
		request.survey.values |= option == VALUES;
		request.survey.collapse |= option == COLLAPSE;
		request.survey.retypes |= option == RETYPE;
		has_side[BEFORE] |= option == OLD;
		has_side[AFTER] |= option == NEW_STATE;
		if (option == OLD || option == NEW_STATE)
			add_named(cli, &request,
				  option == OLD ? BEFORE : AFTER);
		else if (option == FORGET)
			cli_add_selector(cli, &request.forgotten, false);
		else if (option == REPLACE_PROVIDER)
			cli_add_substitution(cli, &request.substitutions);
		else if (option == OPTION_OPERAND)
			cli_set_file(cli,
				     &unnamed.paths[unnamed.paths[0] != NULL]);
	}
	if (request.states.count && unnamed.paths[BEFORE])
		cli_usage_error(
			cli,
			"give every state by --old or --new, or else none");
	if (has_side[BEFORE] != has_side[AFTER])
		cli_usage_error(
			cli,
			"name at least one state by --old, and one by --new");
	if (!request.states.count && !unnamed.paths[BEFORE])
		cli_usage_error(cli, "name the old state");
	if (!request.states.count)
		VEC_ADD(&cli->arena, request.states, unnamed);
	return request;
}

static const struct state *read_side(struct cli *cli, const struct files *files,
				     enum side side)
{
	struct state *state = NEW(&cli->arena, struct state, 1);
	struct watchlist watchlist = { 0 };
	struct input input = { 0 };

	pairing_watch(&watchlist);
	if (files->paths[side] || !files->name.ptr)
		input = cli_read(cli, files->paths[side]);
	cli_check(cli,
		  (files->name.ptr ? state_read_or_blank
				   : state_read)(&cli->arena, input.text,
						 &watchlist, state, &cli->err),
		  &input);
	return state;
}

static struct compared read_compared(struct cli *cli,
				     const struct request *request,
				     const struct files *files)
{
	struct compared compared = { .name = files->name };

	for (enum side side = BEFORE; side <= AFTER; side++)
		compared.states[side] = read_side(cli, files, side);
	cli_check(cli,
		  select_instances(&cli->arena, compared.states[BEFORE],
				   request->forgotten.items,
				   request->forgotten.count,
				   &compared.forgotten, &cli->err),
		  NULL);
	return compared;
}

static void warn_of_serial(struct cli *cli, const struct compared *compared)
{
	int64_t before = state_serial(compared->states[BEFORE]),
		after = state_serial(compared->states[AFTER]);

	if (after > before && after - 1 > before &&
	    !(compared->name.ptr && state_is_blank(compared->states[BEFORE])))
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
	size_t count = request.states.count;
	struct compared *compared = NEW(&cli->arena, struct compared, count);
	struct buf out = { .arena = &cli->arena };
	struct survey survey;
	bool fails;

	for (size_t i = 0; i < count; i++)
		compared[i] =
			read_compared(cli, &request, &request.states.items[i]);
	request.survey.substitutions = &request.substitutions;
	survey = survey_make(&cli->arena, compared, count, request.survey);
	if (survey.whole.by_order)
		error_warn(&cli->err,
			   "%zu identical objects were paired in order; any "
			   "other pairing of them gives the same state",
			   survey.whole.by_order);
	for (size_t i = 0; request.check && !request.pushable && i < count; i++)
		warn_of_serial(cli, &compared[i]);
	survey_write_records(&out, &survey);
	cli_write_buf(cli, &out);

	fails = request.check && survey.impure;
	if (fails)
		cli_note(cli,
			 "check failed: %zu of %zu records are more than a "
			 "move; do not push the new state",
			 survey.impure, survey.records);
	if (request.check)
		cli_check(cli, survey_check_duplicates(&survey, &cli->err),
			  NULL);
	if (request.pushable && !fails)
		cli_check(cli, pushable_check(&survey, &cli->err), NULL);
	return fails || (request.exit_code && survey.records);
}
