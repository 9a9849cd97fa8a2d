#include "cmd/cli.h"
#include "match/match.h"

enum {
	IGNORE = OPTION_FIRST_OWN,
	EXACT,
	STRICT
};

static const struct option options[] = {
	{ "ignore", required_argument, NULL, IGNORE },
	{ "exact", no_argument, NULL, EXACT },
	{ "strict", no_argument, NULL, STRICT },
	COMMON_OPTIONS,
};

static const struct program program = {
	.name = "tfplan-match",
	.usage = "[--ignore [TYPE:]PATH]... [--exact] [--strict] [FILE]",
	.short_options = "",
	.long_options = options,
	.help = "Pair what a plan would destroy with what it would create, and write the\n"
		"moves as JSON records. What is in doubt is written as unmatched.\n"
		"\n"
		"  --ignore [TYPE:]PATH  leave an attribute out of the comparison\n"
		"  --exact               pair nothing whose known values differ\n"
		"  --strict              exit 1 if an old object is left unmatched\n"
		"  -h, --help            show this; --version shows the version\n"
		"\n"
		"Examples:\n"
		"  terraform plan -out=tfplan\n"
		"  terraform show -json tfplan | tfplan-match | tfmoves-emit >> moved.tf\n"
		"  tfplan-match --ignore aws_instance:ami plan.json | tfmoves-emit -f text\n",
};

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct buf out = { .arena = &cli->arena };
	struct match_options match = { 0 };
	struct error *err = &cli->err;
	struct document document;
	const char *path = NULL;
	bool strict = false;
	struct input input;
	struct plan plan;
	size_t unmatched;

	for (int option; (option = cli_next(cli)) >= 0;) {
		match.exact |= option == EXACT;
		strict |= option == STRICT;
		if (option == IGNORE)
			cli_check(cli,
				  match_ignore(&cli->arena, &match,
					       str_from(optarg), err),
				  NULL);
		else if (option == OPTION_OPERAND)
			cli_set_file(cli, &path);
	}
	input = cli_read(cli, path);
	cli_check(cli,
		  document_read(&cli->arena, input.text, DOCUMENT_PLAN, NULL,
				&document, err),
		  &input);
	cli_check(cli, plan_from_document(&cli->arena, &document, &plan, err),
		  &input);
	if (str_is(outline_get(plan.top, TOP_ERRORED), "true")) {
		error_refuse(err, "planning failed, so this plan lacks some "
				  "objects and a pair could be wrong; mend the "
				  "error, and plan again");
		cli_check(cli, -1, NULL);
	}
	unmatched = match_plan(&out, &plan, &match);
	for (size_t i = 0; i < match.ignored.count; i++)
		if (!match.ignored.items[i].is_used)
			error_warn(
				err,
				"--ignore '%.*s' names nothing that was compared; "
				"spell the path as \"changed\" shows it",
				STR_ARG(match.ignored.items[i].text));
	if (unmatched)
		error_warn(err,
			   "%zu old object%s left unmatched, and would be "
			   "destroyed; 'tfmoves-emit -f text' shows which",
			   unmatched, unmatched == 1 ? " is" : "s are");
	cli_write_buf(cli, &out);
	return strict && unmatched;
}
