/* Joins, splits and resolves file paths. */

#include "base/path.h"

#include "base/vec.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool path_is_link(const char *path)
{
	struct stat info;

	return lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

const char *path_absolute(struct arena *arena, const char *path)
{
	char *here = getcwd(NULL, 0);

	path = path_from(arena, here, path);
	free(here);
	return path;
}

const char *path_real(struct arena *arena, const char *path)
{
	char *real = realpath(path, NULL);
	const char *directory = path_directory(arena, path);

	if (real)
		path = arena_printf(arena, "%s", real);
	else if (strcmp(directory, path) != 0)
		path = path_joined(arena, path_real(arena, directory),
				   str_from(path_name(path)));
	else
		path = path_absolute(arena, path);
	free(real);
	return path;
}

const char *path_from(struct arena *arena, const char *directory,
		      const char *path)
{
	return directory && *path != '/'
		       ? arena_printf(arena, "%s/%s", directory, path)
		       : path;
}

const char *path_joined(struct arena *arena, const char *directory,
			struct str path)
{
	struct str rest =
		str_printf(arena, "%s/%.*s", directory, STR_ARG(path));
	struct buf joined = { .arena = arena };
	VEC(struct str) names = { 0 };

	while (rest.ptr) {
		struct str name = str_cut(&rest, '/');

		if (str_is(name, "..") && names.count &&
		    !str_is(names.items[names.count - 1], ".."))
			names.count--;
		else if (name.len && !str_is(name, "."))
			VEC_ADD(arena, names, name);
	}
	for (size_t i = 0; i < names.count; i++)
		buf_printf(&joined, "%s%.*s", i || *directory == '/' ? "/" : "",
			   STR_ARG(names.items[i]));
	return joined.len ? buf_cstr(&joined) : *directory == '/' ? "/" : ".";
}

bool path_is_within(const char *path, const char *directory)
{
	size_t len = strlen(directory);

	return !strncmp(path, directory, len) &&
	       (len == 1 || !path[len] || path[len] == '/');
}

const char *path_relative(struct arena *arena, const char *directory,
			  const char *path)
{
	struct buf way = { .arena = arena };

	for (; !path_is_within(path, directory);
	     directory = path_directory(arena, directory))
		buf_puts(&way, "../");
	buf_puts(&way, path + strlen(directory));
	return path_joined(arena, ".", buf_str(&way));
}

const char *path_directory(struct arena *arena, const char *path)
{
	const char *slash = strrchr(path, '/');

	if (!slash)
		return ".";
	return slash == path
		       ? "/"
		       : arena_printf(arena, "%.*s", (int)(slash - path), path);
}

const char *path_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

bool path_ends(const char *path, const char *const *endings)
{
	while (*endings && !str_ends(str_from(path), str_from(*endings)))
		endings++;
	return *endings != NULL;
}

const char *path_as_source(struct arena *arena, const char *path)
{
	if (!strcmp(path, ".") || !strcmp(path, ".."))
		return arena_printf(arena, "%s/", path);
	return strncmp(path, "../", 3) != 0 ? arena_printf(arena, "./%s", path)
					    : path;
}

const char *path_label(const char *directory)
{
	return directory && strcmp(directory, ".") != 0 ? directory
							: "this directory";
}
