/* Reads and writes whole files, and lists, makes and removes directories. */

#include "base/file.h"

#include "base/rope.h"
#include <dirent.h>

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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

struct str file_text(struct arena *arena, const char *path)
{
	struct input input = { 0 };

	if (file_read(arena, path, &input, NO_ERRORS(arena)) < 0)
		return NO_STR;
	return input.text.len ? input.text : STR("");
}

struct str file_bytes(struct arena *arena, const char *path)
{
	struct input input = { 0 };

	file_read(arena, path, &input, NO_ERRORS(arena));
	return input.bytes;
}

int directory_list(struct arena *arena, const char *path, struct strings *names)
{
	DIR *directory = opendir(path);

	*names = (struct strings){ 0 };
	if (!directory)
		return -1;
	for (const struct dirent *entry = readdir(directory); entry;
	     entry = readdir(directory))
		if (strcmp(entry->d_name, ".") != 0 &&
		    strcmp(entry->d_name, "..") != 0)
			strings_add(arena, names,
				    arena_copy(arena, entry->d_name,
					       strlen(entry->d_name) + 1));
	closedir(directory);
	strings_sort(names);
	return 0;
}

int file_write(const char *path, struct str text, enum writing writing,
	       struct error *err)
{
	bool is_new = writing == WRITE_NEW || writing == WRITE_DURABLY;
	int fd = open(path,
		      O_WRONLY | O_CREAT | O_CLOEXEC |
			      (is_new		       ? O_EXCL
			       : writing == WRITE_OVER ? O_TRUNC
						       : O_APPEND),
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

void directory_make(struct arena *arena, const char *path)
{
	if (mkdir(path, 0777) < 0 && errno == ENOENT) {
		directory_make(arena, path_directory(arena, path));
		mkdir(path, 0777);
	}
}

void directory_remove_if_empty(struct arena *arena, const char *path)
{
	while (rmdir(path) == 0)
		path = path_directory(arena, path);
}
