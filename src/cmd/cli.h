#ifndef TF_CMD_CLI_H
#define TF_CMD_CLI_H

#include "addr/provider.h"
#include "addr/selector.h"
#include "base/input.h"
#include "base/rope.h"
#include "check/allow.h"
#include "cmd/flags.h"
#include "config/config.h"
#include "record/read.h"

/* What the programs share: options, input, messages, output and exit. */

struct cli {
	const struct program *program;
	int argc;
	char **argv;
	struct getopt_tables tables;
	bool options_ended, stdin_taken;
	struct arena arena; /* lasts as long as the process */
	struct error err;
};

struct cli *cli_start(const struct program *program, int argc, char **argv);

/*
 * The next option or OPTION_OPERAND, in the order given, with `optarg` set; -1
 * at the end. Handles --help, --version and bad options itself.
 */
int cli_next(struct cli *cli);

/* Take `optarg` as the one file operand. */
void cli_set_file(struct cli *cli, const char **path);

/* Whether a last operand is a file, where it could also be a selector. */
bool cli_names_file(const char *operand);

VEC_TYPE(selectors, struct selector);

/* Take `optarg` of -s or -E as a selector; `-s -E REGEX` works too. */
void cli_add_selector(struct cli *cli, struct selectors *selectors,
		      bool is_regex);

/* Take the name off an `optarg` of the form NAME=FILE, leaving the file. */
struct str cli_take_name(struct cli *cli, const char *option);

/* Take `optarg` of --allow, for the kinds that have a bit in `known`. */
void cli_add_allowance(struct cli *cli, struct allowances *allowances,
		       unsigned known);

/* Take `optarg` of --replace-provider. */
void cli_add_substitution(struct cli *cli, struct substitutions *substitutions);

/*
 * In `--like -E REGEX`, getopt takes -E as the value. If `optarg` is "-E", make
 * it the next argument instead, and return true.
 */
bool cli_take_regex(struct cli *cli);

_Noreturn void cli_usage_error(struct cli *cli, const char *format, ...)
	PRINTF_LIKE(2, 3);

/* Read a file, or standard input for NULL or "-". Exits on failure. */
struct input cli_read(struct cli *cli, const char *path);

/* The same for records; no records at all is only worth a warning. */
struct changes cli_read_changes(struct cli *cli, const char *path);

/*
 * If `status` is negative, report the errors, placed within `input`, and exit.
 */
void cli_check(struct cli *cli, int status, const struct input *input);

/* Print the errors, and give the exit status for them. */
int cli_report(struct cli *cli);

/* Print the warnings so far. */
void cli_warn(struct cli *cli);

void cli_note(struct cli *cli, const char *format, ...) PRINTF_LIKE(2, 3);

/* Say that the output is of format 4, though the input was not. */
void cli_note_upgrade(struct cli *cli);

/* Print the warnings, then write all of the output or exit with status 2. */
void cli_write(struct cli *cli, const struct rope *out);
void cli_write_buf(struct cli *cli, const struct buf *out);

/* The same, but a failure is only reported, and gives -1. */
int cli_try_write(struct cli *cli, const struct rope *out);

/*
 * If a killed run left its save half done, finish or undo that and say true:
 * the code must then be read again. Without `may_write`, refuse instead.
 */
bool cli_recover(struct cli *cli, const struct config *config, bool may_write);

/*
 * In running.c. A runner for $TERRAFORM, which is not yet started. Its news goes
 * to our own streams.
 */
struct runner *cli_runner(struct cli *cli);

/*
 * After a failure or a signal: report it, end with `standing`, and give the
 * exit status.
 */
int cli_report_run(struct cli *cli, const char *standing);

#endif
