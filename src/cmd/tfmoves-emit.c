#include "cmd/cli.h"
#include "emit/formats.h"
#include "emit/within.h"

#include <stdlib.h>
#include <unistd.h>

enum {
	REVERSE = OPTION_FIRST_OWN,
	WITHIN
};

static const struct option options[] = {
	{ "format", required_argument, NULL, 'f' },
	{ "reverse", no_argument, NULL, REVERSE },
	{ "within", required_argument, NULL, WITHIN },
	COMMON_OPTIONS,
};

static const struct program program = {
	.name = "tfmoves-emit",
	.usage = "[-f FORMAT] [--reverse] [--within MODULE] [FILE]",
	.short_options = "f:",
	.long_options = options,
	.help = "Turn move records into something that Terraform or a person reads.\n"
		"\n"
		"  -f, --format FORMAT  hcl (the default) or json: moved blocks\n"
		"                       sh: a script of terraform state mv commands\n"
		"                       tfmigrate: a migration file\n"
		"                       text: a table of all the records\n"
		"  --reverse            write the undo\n"
		"  --within MODULE      write addresses for a file inside that module\n"
		"  -h, --help           show this; --version shows the version\n"
		"\n"
		"Examples:\n"
		"  terraform show -json tfplan | tfplan-match | tfmoves-emit >> moved.tf\n"
		"  tfstate-diff old.tfstate new.tfstate | tfmoves-emit -f text\n"
		"  tfmoves-emit -f sh --reverse moves.jsonl > undo.sh\n",
};

static const struct format {
	const char *name;
	/* NULL: text */
	void (*write)(struct buf *, const struct single_moves *);
	bool is_blocks;
} formats[] = {
	{ "hcl", format_hcl, true }, { "json", format_json, true },
	{ "sh", format_sh, false },  { "tfmigrate", format_tfmigrate, false },
	{ "text", NULL, false },
};

struct request {
	const struct format *format;
	struct selectors within;
	const char *path;
	bool reverse;
};

static const struct format *find_format(struct cli *cli, const char *name)
{
	for (size_t i = 0; i < COUNT_OF(formats); i++)
		if (!strcmp(formats[i].name, name))
			return &formats[i];
	cli_usage_error(
		cli,
		"unknown format '%s'; use hcl, json, sh, tfmigrate or text",
		name);
}

static struct request parse_arguments(struct cli *cli)
{
	struct request request = { .format = formats };

	for (int option; (option = cli_next(cli)) >= 0;) {
		if (option == 'f')
			request.format = find_format(cli, optarg);
		else if (option == REVERSE)
			request.reverse = true;
		else if (option == WITHIN)
			cli_add_selector(cli, &request.within, false);
		else
			cli_set_file(cli, &request.path);
	}
	if (!request.within.list.count)
		return request;
	if (request.within.list.count > 1 ||
	    !selects_modules(request.within.list.items))
		cli_usage_error(
			cli, "--within takes one module, such as module.app");
	if (request.format->write && !request.format->is_blocks)
		cli_usage_error(cli, "commands need whole addresses; use "
				     "--within with hcl or json");
	return request;
}

static int write_moves(struct buf *out, const struct request *request,
		       const struct changes *changes, struct error *err)
{
	bool is_blocks = request->format->is_blocks;
	struct single_moves moves;
	struct jobs jobs;

	if (jobs_make(out->arena, changes,
		      (struct job_options){ request->reverse, is_blocks },
		      &jobs, err) < 0 ||
	    (is_blocks ? order_for_blocks : order_for_commands)(&jobs, &moves,
								err) < 0)
		return -1;
	if (!moves.list.count && changes_refuse_unknown(changes, err) < 0)
		return -1;
	request->format->write(out, &moves);
	return 0;
}

int main(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct request request = parse_arguments(cli);
	struct changes changes = cli_read_changes(cli, request.path);
	struct buf out = { .arena = &cli->arena };
	const char *no_colour = getenv("NO_COLOR");

	if (request.within.list.count)
		cli_check(cli,
			  changes_within(&cli->arena, &changes,
					 request.within.list.items, &cli->err),
			  NULL);
	if (request.format->write)
		cli_check(cli, write_moves(&out, &request, &changes, &cli->err),
			  NULL);
	else
		format_text(&out, &changes, request.reverse,
			    isatty(STDOUT_FILENO) &&
				    !(no_colour && *no_colour));
	cli_write_buf(cli, &out);
	return 0;
}
