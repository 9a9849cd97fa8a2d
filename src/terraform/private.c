/* Makes the private directory, and sees to it that it is removed. */

#include "terraform/process.h"

#include "base/path.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_OPEN_DIRECTORIES 16

static const char *private_directory;
static pid_t sweeper;

static int remove_one(const char *path, const struct stat *info, int kind,
		      struct FTW *walk)
{
	(void)info, (void)kind, (void)walk;
	remove(path);
	return 0;
}

static void remove_directory(void)
{
	nftw(private_directory, remove_one, MAX_OPEN_DIRECTORIES,
	     FTW_DEPTH | FTW_PHYS);
}

static void end_normally(void)
{
	remove_directory();
	if (sweeper > 0 && kill(sweeper, SIGKILL) == 0)
		waitpid(sweeper, NULL, 0);
}

/*
 * A killed process cannot clean up, so a second one waits to do it. It reads a
 * pipe that we and our children hold open, and wakes when the last of those has
 * ended.
 */
static void start_sweeper(void)
{
	int ends[2];
	char byte;

	if (pipe(ends) < 0)
		return;
	sweeper = fork();
	if (sweeper) {
		close(ends[0]);
		return;
	}
	setsid();
	dup2(ends[0], STDIN_FILENO);
	for (int fd = STDOUT_FILENO; fd <= ends[1] || fd < FD_SETSIZE; fd++)
		close(fd);
	while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR)
		continue;
	remove_directory();
	_exit(0);
}

int private_directory_make(struct arena *arena, struct error *err)
{
	const char *base = getenv("TMPDIR");

	private_directory = mkdtemp(
		arena_printf(arena, "%s/tfrekey.XXXXXX",
			     path_real(arena, base && *base ? base : "/tmp")));
	if (!private_directory)
		return error_at(
			err, NULL,
			"cannot make a temporary directory: %s; check TMPDIR",
			strerror(errno));
	atexit(end_normally);
	start_sweeper();
	return 0;
}

const char *private_path(struct arena *arena, const char *name)
{
	static unsigned count;

	return arena_printf(arena, "%s/%u-%s", private_directory, ++count,
			    name);
}
