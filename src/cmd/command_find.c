/* tfrekey find. */

#include "cmd/commands.h"

#include "base/unicode.h"
#include "cmd/editing.h"
#include "verify/find.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

static const struct flag flags[] = {
	{ "-n, --dry-run", 'n', "only show the patch" },
	{ "-C, --directory DIR", 'C', "start there" },
	{ "--allow KINDS[:SELECTOR]", EDITING_ALLOW,
	  "assumed answers yes for those objects; destroy answers no, as they are meant to go" },
	{ "--skip PATH", EDITING_SKIP, "leave out a root or DIR@WORKSPACE" },
	COMMON_FLAGS,
};

static const struct program program = {
	.name = "tfrekey",
	.usage = "find [OPTION]... [-- PLAN-ARGUMENT...]",
	.flags = flags,
	.summary =
		"Write the moved blocks for code that you edited yourself, here and in each root\n"
		"that 'git status' shows to be affected. What no plan confirms is asked.\n",
	.closing =
		"Examples:\n"
		"  tfrekey find\n"
		"  tfrekey find --allow assumed:random_password.old -- -var-file=prod.tfvars\n",
};

/*
 * Absent at the end of the input, or after a signal, which may come just before
 * the read.
 */
static struct str read_line(struct arena *arena)
{
	struct pollfd input = { STDIN_FILENO, .events = POLLIN };
	char line[256];
	ssize_t length;

	while (!signal_caught() && poll(&input, 1, 200) == 0)
		continue;
	length = signal_caught() ? 0 : read(STDIN_FILENO, line, sizeof(line));
	return length > 0
		       ? str_copy(arena, (struct str){ line, (size_t)length })
		       : NO_STR;
}

static enum reply ask(struct arena *arena, struct str details,
		      const char *question)
{
	fprintf(stderr, "%.*s", STR_ARG(details));
	for (;;) {
		struct str reply;

		fprintf(stderr, "%s [y/n] ", question);
		reply = read_line(arena);
		if (!reply.ptr) {
			fputc('\n', stderr);
			return REPLY_NONE;
		}
		reply = unicode_lower(arena, str_trim(reply));
		if (str_is(reply, "y") || str_is(reply, "yes"))
			return REPLY_YES;
		if (str_is(reply, "n") || str_is(reply, "no"))
			return REPLY_NO;
	}
}

int command_find(int argc, char **argv)
{
	struct cli *cli = cli_start(&program, argc, argv);
	struct editing editing = { cli, .may_lack_code = true };
	bool has_terminal = isatty(STDIN_FILENO) && isatty(STDERR_FILENO);
	size_t open = 0;

	for (int option; (option = cli_next(cli)) >= 0;)
		if (!editing_take(&editing, option))
			cli_usage_error(
				cli,
				"find takes no operand; name a directory with -C");
	editing_read(&editing, false);
	if (find(editing_runner(&editing), &editing.config, &editing.options,
		 has_terminal ? ask : NULL, &open, &cli->err) < 0)
		return cli_report_run(cli, "no file was changed");
	if (open)
		cli_note(
			cli,
			"%zu move%s not written, and an apply would destroy %s; "
			"if that is meant, pass --allow destroy:SELECTOR",
			open, open == 1 ? " is" : "s are",
			open == 1 ? "its object" : "their objects");
	cli_warn(cli);
	return open > 0;
}
