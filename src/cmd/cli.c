/* Options, input, messages, output and exit, for every program. */

#include "cmd/cli.h"

#include "base/unicode.h"
#include "base/version.h"
#include "edit/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct cli *cli_start(const struct program *program, int argc, char **argv)
{
	/* Never released: handing a large heap back only delays the exit. */
	static struct cli cli;

	cli = (struct cli){ .program = program, .argc = argc, .argv = argv };
	cli.err.arena = &cli.arena;
	cli.tables = flags_for_getopt(&cli.arena, program->flags);
	program_name = program->name;
	opterr = 0;
	/*
	 * A closed pipe or a file size limit is a failed write like any other.
	 */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	/* Else a file that we open could be mistaken for a closed stream. */
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0)
			open("/dev/null",
			     fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
	return &cli;
}

static void say(struct cli *cli, const char *prefix, const char *text)
{
	struct buf line = { .arena = &cli->arena };

	buf_printf(&line, "%s: %s", cli->program->name, prefix);
	unicode_add_visible(&line, str_from(text));
	buf_putc(&line, '\n');
	fputs(buf_cstr(&line), stderr);
}

static void say_all(struct cli *cli, const char *prefix,
		    struct messages *messages)
{
	for (size_t i = 0; i < messages->count && i < MESSAGES_KEPT; i++)
		say(cli, prefix, messages->kept[i].text);
	if (messages->count > MESSAGES_KEPT)
		say(cli, prefix,
		    arena_printf(&cli->arena, "and %zu more (%zu in all)",
				 messages->count - MESSAGES_KEPT,
				 messages->count));
	messages->count = 0;
}

PRINTF_LIKE(2, 0)
static void say_formatted(struct cli *cli, const char *format, va_list args)
{
	struct buf text = { .arena = &cli->arena };

	buf_vprintf(&text, format, args);
	say(cli, "", buf_cstr(&text));
}

void cli_note(struct cli *cli, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say_formatted(cli, format, args);
	va_end(args);
}

void cli_note_upgrade(struct cli *cli)
{
	cli_note(cli, "upgraded the state from format 3 to format 4, "
		      "which needs Terraform 0.12 or later");
}

void cli_usage_error(struct cli *cli, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	say_formatted(cli, format, args);
	va_end(args);
	fprintf(stderr, "usage: %s %s\nSee '%s --help' for examples.\n",
		cli->program->name, cli->program->usage, cli->program->name);
	exit(2);
}

int cli_report(struct cli *cli)
{
	say_all(cli, "", &cli->err.errors);
	if (cli->err.hint)
		say(cli, "", cli->err.hint);
	return cli->err.fault == FAULT_REFUSED ? 1 : 2;
}

void cli_check(struct cli *cli, int status, const struct input *input)
{
	if (status >= 0)
		return;
	if (input)
		error_locate(&cli->err, input->name, input->text);
	exit(cli_report(cli));
}

void cli_warn(struct cli *cli)
{
	say_all(cli, "warning: ", &cli->err.warnings);
}

static _Noreturn void print_and_exit(struct cli *cli, const char *text)
{
	struct buf out = { .arena = &cli->arena };

	buf_puts(&out, text);
	cli_write_buf(cli, &out);
	exit(0);
}

int cli_next(struct cli *cli)
{
	const struct program *program = cli->program;
	const char *argument = cli->argv[optind < cli->argc ? optind : 0];
	int option = -1;

	if (!cli->options_ended)
		option = getopt_long(cli->argc, cli->argv, cli->tables.letters,
				     cli->tables.names, NULL);
	if (option == 'h')
		print_and_exit(cli, program_help(&cli->arena, program));
	if (option == OPTION_VERSION)
		print_and_exit(cli,
			       arena_printf(&cli->arena, "%s (tfrekey) %s\n",
					    program->name, TFREKEY_VERSION));
	if (option == ':')
		cli_usage_error(cli, "%s needs an argument", argument);
	/* What follows an equals sign may be a secret, as in -var=token=... */
	if (option == '?')
		cli_usage_error(cli, "unknown option %.*s",
				(int)strcspn(argument, "="), argument);
	if (option != -1)
		return option;
	cli->options_ended = true;
	if (optind >= cli->argc)
		return -1;
	optarg = cli->argv[optind++];
	return OPTION_OPERAND;
}

void cli_set_file(struct cli *cli, const char **path)
{
	if (*path)
		cli_usage_error(cli, "there is one file too many: '%s'",
				optarg);
	*path = optarg;
}

/* No address has a slash outside quotes, and few files are named like one. */
bool cli_names_file(const char *operand)
{
	return !strcmp(operand, "-") || access(operand, F_OK) == 0 ||
	       operand[strcspn(operand, "/\"")] == '/' ||
	       str_ends(str_from(operand), STR(".tfstate"));
}

bool cli_take_regex(struct cli *cli)
{
	if (strcmp(optarg, "-E") != 0)
		return false;
	if (optind >= cli->argc)
		cli_usage_error(cli, "-E needs an argument");
	optarg = cli->argv[optind++];
	return true;
}

void cli_add_selector(struct cli *cli, struct selectors *selectors,
		      bool is_regex)
{
	struct selector selector;

	is_regex = is_regex || cli_take_regex(cli);
	cli_check(cli,
		  selector_parse(&cli->arena, str_from(optarg), is_regex,
				 &selector, &cli->err),
		  NULL);
	VEC_ADD(&cli->arena, *selectors, selector);
}

struct str cli_take_name(struct cli *cli, const char *option)
{
	struct str file = str_from(optarg), name = str_cut(&file, '=');

	if (!name.len || !file.len || !unicode_is_valid(name))
		cli_usage_error(
			cli, "%s takes a name and a file, as in %s network=%s",
			option, option, file.ptr ? "FILE" : optarg);
	optarg += name.len + 1;
	return name;
}

void cli_add_allowance(struct cli *cli, struct allowances *allowances,
		       unsigned known)
{
	cli_check(cli,
		  allowances_add(&cli->arena, allowances, str_from(optarg),
				 known, &cli->err),
		  NULL);
}

void cli_add_substitution(struct cli *cli, struct substitutions *substitutions)
{
	cli_check(cli,
		  substitutions_add(&cli->arena, substitutions, optarg,
				    &cli->err),
		  NULL);
}

struct input cli_read(struct cli *cli, const char *path)
{
	bool is_stdin = !path || !strcmp(path, "-");
	int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY);
	struct input input = { 0 };

	if (!path && isatty(fd))
		cli_usage_error(cli, "no input; name a file, or pipe one in");
	if (is_stdin && cli->stdin_taken)
		cli_usage_error(cli, "standard input can be only one of the "
				     "inputs; name a file for the other");
	cli->stdin_taken |= is_stdin;
	if (fd < 0)
		error_at(&cli->err, NULL, "cannot open %s: %s", path,
			 strerror(errno));
	else
		input_read(&cli->arena, fd, is_stdin ? "standard input" : path,
			   &input, &cli->err);
	cli_check(cli, error_status(&cli->err), NULL);
	if (!is_stdin)
		close(fd);
	return input;
}

struct changes cli_read_changes(struct cli *cli, const char *path)
{
	struct input input = cli_read(cli, path);
	struct changes changes;

	cli_check(cli,
		  changes_read(&cli->arena, input.text, &changes, &cli->err),
		  &input);
	if (!str_trim(input.text).len)
		error_warn(
			&cli->err,
			"%s has no records, so nothing moves; if you expected "
			"some, check the command that wrote it",
			input.name);
	return changes;
}

int cli_try_write(struct cli *cli, const struct rope *out)
{
	struct stat before;
	bool is_new_file = fstat(STDOUT_FILENO, &before) == 0 &&
			   S_ISREG(before.st_mode) && !before.st_size;
	int cause;

	cli_warn(cli);
	/* Some file systems report a full disk only when the file is closed. */
	if (rope_write(out, STDOUT_FILENO) == 0 &&
	    (!out->pieces.count || close(STDOUT_FILENO) == 0))
		return 0;
	cause = errno;
	cli_note(cli, "cannot write the output: %s; %s", strerror(cause),
		 is_new_file && ftruncate(STDOUT_FILENO, 0) == 0
			 ? "it is left empty"
			 : "do not use any part that was written");
	return -1;
}

void cli_write(struct cli *cli, const struct rope *out)
{
	if (cli_try_write(cli, out) < 0)
		exit(2);
}

void cli_write_buf(struct cli *cli, const struct buf *out)
{
	struct rope rope = { .arena = &cli->arena };

	rope_add(&rope, buf_str(out));
	cli_write(cli, &rope);
}

bool cli_recover(struct cli *cli, const struct config *config, bool may_write)
{
	if (!config->unsaved)
		return false;
	if (may_write)
		journal_recover(&cli->arena, config->unsaved, &cli->err);
	else
		error_refuse(
			&cli->err,
			"a save in %s is under way, or was cut short; "
			"run tfrekey there with no arguments, which finishes or undoes it",
			config->unsaved);
	cli_check(cli, error_status(&cli->err), NULL);
	cli_warn(cli);
	return true;
}
