#ifndef TF_TERRAFORM_PROCESS_H
#define TF_TERRAFORM_PROCESS_H

#include "base/error.h"
#include "base/shell.h"

#include <sys/types.h>

/* Starting programs, without a shell, and the signals that come meanwhile. */

/*
 * From now on a signal that would end this process is noted instead, and stops
 * the programs that run.
 */
void signals_catch(void);

/* The first signal that came, or 0. */
int signal_caught(void);

struct command {
	struct strings arguments; /* the first is the program */
	const struct strings *environment;
	const char *directory; /* NULL for the current one */
	const char *output;    /* the file for its standard output */
	const char *errors;    /* the same, or NULL to share ours */
	/* It runs to its end, whatever signal we get or have got. */
	bool must_finish;
};

#define MAX_PROCESSES 16

/* Its standard input is empty. Gives -1 after a signal. */
pid_t process_start(const struct command *command, struct error *err);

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

/* A copy in which `name` has that value, or none for NULL. */
struct strings environment_with(struct arena *arena,
				const struct strings *environment,
				const char *name, const char *value);

#endif
