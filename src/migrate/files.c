#include "migrate/files.h"

#include <errno.h>
#include <fcntl.h>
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

const char *path_absolute(struct arena *arena, const char *path)
{
	char *here = getcwd(NULL, 0);

	path = path_from(arena, here, path);
	free(here);
	return path;
}

const char *path_from(struct arena *arena, const char *directory,
		      const char *path)
{
	return directory && *path != '/'
		       ? arena_printf(arena, "%s/%s", directory, path)
		       : path;
}

int file_read(struct arena *arena, const char *path, struct input *input,
	      struct error *err)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC), status;

	if (fd < 0)
		return error_at(err, NULL, "cannot open %s: %s", path,
				strerror(errno));
	status = input_read(arena, fd, path, input, err);
	close(fd);
	return status;
}

int file_write(const char *path, struct str text, enum writing writing,
	       struct error *err)
{
	bool is_new = writing != WRITE_OVER;
	int fd = open(path,
		      O_WRONLY | O_CREAT | O_CLOEXEC |
			      (is_new ? O_EXCL : O_TRUNC),
		      is_new ? 0600 : 0666);
	struct rope rope = { .arena = err->arena };
	bool is_written;

	rope_add(&rope, text);
	is_written = fd >= 0 && rope_write(&rope, fd) == 0 &&
		     (writing != WRITE_DURABLY || fsync(fd) == 0);
	if (fd >= 0 && close(fd) == 0 && is_written)
		return 0;
	error_at(err, NULL, "cannot write %s: %s", path, strerror(errno));
	if (fd >= 0 && is_new)
		unlink(path);
	return -1;
}
