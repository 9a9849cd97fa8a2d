#ifndef TF_TERRAFORM_RUNNER_H
#define TF_TERRAFORM_RUNNER_H

#include "terraform/mirror.h"
#include "terraform/process.h"

/*
 * This folder is the only code that starts Terraform, OpenTofu or Terragrunt.
 * Most of its functions only queue work, and runner_wait() does all that side
 * by side. A failure goes to the `err` of its directory, for which nothing more
 * is then run.
 */

enum news {
	NEWS_STEP,    /* one line, without its end */
	NEWS_OUTPUT,  /* for standard output, such as a table of moves */
	NEWS_RELAYED, /* Terraform's own words */
};

/* Start with the first four members set, and the rest zeroed. */
struct runner {
	struct arena *arena;
	const char *command; /* terraform, tofu, terragrunt or a wrapper */
	void (*tell)(void *context, enum news news, struct str text);
	void *context;
	/* Where -C has taken us from the user's shell; or NULL. */
	const char *moved_to;
	struct mirror mirror;
	VEC(struct call *) queue;
	size_t started; /* of the queue */
};

/*
 * Make the private directory, and take over the signals; see process.h. Call
 * this once.
 */
int runner_start(struct runner *runner, struct error *err);

/*
 * Run all that is queued, and what that queues in turn. Gives -1 after a
 * signal.
 */
int runner_wait(struct runner *runner);

/* Tell the user of a step. */
void runner_say(struct runner *runner, const char *format, ...)
	PRINTF_LIKE(2, 3);

/* Pass on what Terraform wrote for people. */
void runner_relay(struct runner *runner, struct str text);

#endif
