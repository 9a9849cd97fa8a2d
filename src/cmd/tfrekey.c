/* The front door. A first operand that names no command starts a conversion. */

#include "cmd/commands.h"

#include "base/vec.h"

#include <stdbool.h>

static const struct {
	const char *name;
	int (*run)(int argc, char **argv);
} commands[] = {
	{ "check", command_check }, { "find", command_find },
	{ "fold", command_fold },   { "mv", command_mv },
	{ "prune", command_prune },
};

/*
 * The options that every command has may stand before it, as in `tfrekey -C
 * prod mv`.
 */
static bool takes_value(const char *option)
{
	return !strcmp(option, "-C") || !strcmp(option, "-nC") ||
	       !strcmp(option, "--directory") || !strcmp(option, "--allow") ||
	       !strcmp(option, "--skip");
}

int main(int argc, char **argv)
{
	int at = 1;

	while (at < argc && *argv[at] == '-' && strcmp(argv[at], "--") != 0)
		at += 1 + takes_value(argv[at]);
	for (size_t i = 0; at < argc && i < COUNT_OF(commands); i++) {
		if (strcmp(argv[at], commands[i].name) != 0)
			continue;
		memmove(&argv[1], argv, (size_t)at * sizeof(*argv));
		return commands[i].run(argc - 1, argv + 1);
	}
	return command_convert(argc, argv);
}
