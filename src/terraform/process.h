#ifndef TF_TERRAFORM_PROCESS_H
#define TF_TERRAFORM_PROCESS_H

#include "base/error.h"
#include "base/shell.h"

#include <sys/types.h>

/*
 * Starting programs, without a shell; the signals that come meanwhile; and the
 * private directory, to which they write.
 */

/*
 * From now on a signal that would end this process is noted instead, and stops
 * the programs that run.
 */
void signals_catch(void);

/* The first signal that came, or 0. */
int signal_caught(void);

struct command {
	const char *directory; /* NULL for the current one */
	struct strings environment;
	struct strings arguments; /* the first is the program */
	/* It runs to its end, whatever signal we get or have got. */
	bool must_finish;
	/* Set when it starts. */
	pid_t process;
	const char *output, *errors; /* the private files for its two streams */
};

#define MAX_PROCESSES 16

/* Its standard input is empty. False after a failure or a signal. */
bool process_start(struct command *command, struct error *err);

/*
 * Start it with `words` added to its arguments, wait for it, and say whether it
 * exited 0.
 */
bool process_run(struct command *command, const char *words, struct error *err);

/*
 * Wait for `*child`, or for any if that is -1, and set it to the one that
 * ended. Gives its exit status, or 128 plus its signal; -1 if there is none to
 * wait for.
 */
int process_wait(pid_t *child);

/* The file that a shell would run for `name`, as an absolute path; or NULL. */
const char *program_find(struct arena *arena, const char *name,
			 const struct strings *environment);

struct strings environment_own(struct arena *arena);

/* The value, or NULL if it is missing or empty. */
const char *environment_get(const struct strings *environment,
			    const char *name);

/* Give `name` that value, or none for NULL. Copies of the list do not change. */
void environment_set(struct arena *arena, struct strings *environment,
		     const char *name, const char *value);

/*
 * In private.c. States and plans hold secrets, so all that Terraform writes for
 * us goes to the private directory. It is removed however this process ends,
 * SIGKILL included.
 */

int private_directory_make(struct arena *arena, struct error *err);

/* A path in it that has not been given out before. */
const char *private_path(struct arena *arena, const char *name);

#endif
