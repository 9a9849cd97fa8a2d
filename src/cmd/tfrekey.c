/* The front door. A first word that names no command starts a conversion. */

#include "cmd/commands.h"

#include <string.h>

int main(int argc, char **argv)
{
	if (argc > 1 && !strcmp(argv[1], "check"))
		return command_check(argc - 1, argv + 1);
	return command_convert(argc, argv);
}
