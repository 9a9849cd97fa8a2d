#ifndef TF_BASE_PATH_H
#define TF_BASE_PATH_H

#include "base/buf.h"

/* File paths. Only the first three functions look at the file system. */

bool path_is_link(const char *path);

const char *path_absolute(struct arena *arena, const char *path);

/*
 * Absolute and without links. The file need not exist yet, nor its directory.
 */
const char *path_real(struct arena *arena, const char *path);

/* "directory/path"; just `path` if that is absolute or `directory` is NULL. */
const char *path_from(struct arena *arena, const char *directory,
		      const char *path);

/*
 * Join and clean two paths, as Terraform does for a module source: "a/b" and
 * "../c" give "a/c". Links are not followed, and `path` is taken as relative
 * even if it starts with a slash.
 */
const char *path_joined(struct arena *arena, const char *directory,
			struct str path);

/*
 * The path from `directory` to `path`, which are both absolute: from "/a/b" to
 * "/a/c" it is "../c". It is "." if they are equal.
 */
const char *path_relative(struct arena *arena, const char *directory,
			  const char *path);

/*
 * A relative path as the source of a module, which must start with "./" or
 * "../".
 */
const char *path_as_source(struct arena *arena, const char *path);

/* Whether an absolute `path` is `directory`, or lies under it. */
bool path_is_within(const char *path, const char *directory);

/*
 * What precedes and what follows the last slash: as dirname(1) and basename(1),
 * for a path that does not end in a slash.
 */
const char *path_directory(struct arena *arena, const char *path);
const char *path_name(const char *path);

/* A directory as messages name it: "this directory" for "." and for NULL. */
const char *path_label(const char *directory);

/* Whether `path` ends in one of the NULL-terminated `endings`. */
bool path_ends(const char *path, const char *const *endings);

#endif
