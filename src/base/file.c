#include "base/file.h"

#include "base/rope.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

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
