#include "migrate/files.h"

#include "base/vec.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define MAX_OPEN_DIRECTORIES 16

static const char *private_directory;
static VEC(const char *) strays;

int private_directory_make(struct arena *arena, struct error *err)
{
	const char *base = getenv("TMPDIR");
	char *path = arena_printf(
		arena, "%s/tfrekey.XXXXXX",
		path_absolute(arena, base && *base ? base : "/tmp"));

	atexit(files_clean_up);
	private_directory = mkdtemp(path);
	if (!private_directory)
		return error_at(
			err, NULL,
			"cannot make a temporary directory: %s; check TMPDIR",
			strerror(errno));
	return 0;
}

const char *private_path(struct arena *arena, const char *name)
{
	static unsigned count;

	return arena_printf(arena, "%s/%u-%s", private_directory, ++count,
			    name);
}

void remove_at_exit(struct arena *arena, const char *path)
{
	VEC_ADD(arena, strays, path);
}

void remove_early(const char *path)
{
	for (size_t i = 0; i < strays.count; i++) {
		if (strays.items[i] == path) {
			unlink(path);
			strays.items[i] = NULL;
		}
	}
}

static int remove_one(const char *path, const struct stat *info, int kind,
		      struct FTW *walk)
{
	(void)info, (void)kind, (void)walk;
	remove(path);
	return 0;
}

void files_clean_up(void)
{
	for (size_t i = 0; i < strays.count; i++)
		if (strays.items[i])
			remove_early(strays.items[i]);
	if (private_directory)
		nftw(private_directory, remove_one, MAX_OPEN_DIRECTORIES,
		     FTW_DEPTH | FTW_PHYS);
	private_directory = NULL;
}
