#ifndef TF_CMD_FLAGS_H
#define TF_CMD_FLAGS_H

#include "base/buf.h"
#include <getopt.h>

/*
 * A program's command line, as one table. The parser and --help are both made
 * from that table, and the shells' completions read --help.
 */

struct flag {
	/*
	 * As --help shows it: "--push", "-p PLAN" or "-m, --moves FILE". A
	 * word after the name means that the flag takes an argument. With an
	 * empty spelling, `help` is a heading.
	 */
	const char *spelling;
	/* What cli_next() gives for it: its letter, if it has one. */
	int id;
	/*
	 * NULL hides it, as for a flag that is only taken to say why it cannot
	 * work.
	 */
	const char *help;
};

enum {
	OPTION_OPERAND = 1,
	OPTION_VERSION = 256,
	OPTION_FIRST_OWN
};

/* Every table ends with these. */
/* clang-format off */
#define COMMON_FLAGS \
	{ "-h, --help", 'h', "show this; --version shows the version" }, \
	{ "--version", OPTION_VERSION, NULL }, \
	{ 0 }
/* clang-format on */

struct program {
	const char *name;
	const char *usage; /* the synopsis, after the name */
	const struct flag *flags;
	/* What --help says before the flags, and after them. */
	const char *summary, *closing;
};

/* The same flags as getopt_long(3) takes them. */
struct getopt_tables {
	const char *letters;
	const struct option *names;
};

struct getopt_tables flags_for_getopt(struct arena *arena,
				      const struct flag *flags);

const char *program_help(struct arena *arena, const struct program *program);

#endif
