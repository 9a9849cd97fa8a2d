#ifndef TF_CMD_RUNNING_H
#define TF_CMD_RUNNING_H

#include "cmd/cli.h"
#include "terraform/runner.h"

/* For the programs that run Terraform. */

/*
 * A runner for $TERRAFORM, which is not yet started. Its news goes to our own
 * streams.
 */
struct runner *cli_runner(struct cli *cli);

/*
 * After a failure or a signal: report it, end with `standing`, and give the
 * exit status.
 */
int cli_report_run(struct cli *cli, const char *standing);

#endif
