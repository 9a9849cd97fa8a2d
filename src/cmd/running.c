/*
 * Connects the code that runs Terraform to the program's messages and output.
 */

#include "cmd/cli.h"

#include "terraform/runner.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/*
 * Nothing is done that the user could not read: if the output fails, this
 * exits.
 */
static void tell(void *context, enum news news, struct str text)
{
	struct cli *cli = context;
	struct rope rope = { .arena = &cli->arena };

	cli_warn(cli);
	rope_add(&rope, text);
	if (news == NEWS_STEP) {
		cli_note(cli, "%.*s", STR_ARG(text));
	} else if (news == NEWS_RELAYED) {
		rope_write(&rope, STDERR_FILENO);
	} else if (rope_write(&rope, STDOUT_FILENO) < 0) {
		cli_note(
			cli,
			"cannot write the output: %s; nothing was pushed or changed",
			strerror(errno));
		exit(2);
	}
}

struct runner *cli_runner(struct cli *cli)
{
	struct runner *runner = NEW(&cli->arena, struct runner, 1);
	const char *command = getenv("TERRAFORM");

	*runner = (struct runner){ &cli->arena,
				   command && *command ? command : "terraform",
				   tell, .context = cli };
	return runner;
}

int cli_report_run(struct cli *cli, const char *standing)
{
	int status;

	if (signal_caught()) {
		cli_note(cli, "stopped by a signal (%s); %s",
			 strsignal(signal_caught()), standing);
		return 128 + signal_caught();
	}
	status = cli_report(cli);
	cli_note(cli, "%s", standing);
	return status;
}
