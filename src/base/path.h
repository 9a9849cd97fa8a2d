#ifndef TF_BASE_PATH_H
#define TF_BASE_PATH_H

#include "base/buf.h"

/* The names of files. Only the first three functions ask the system. */

bool path_is_link(const char *path);

const char *path_absolute(struct arena *arena, const char *path);

/* Absolute and without links. The file need not exist yet, nor its directory. */
const char *path_real(struct arena *arena, const char *path);

/* `path` as seen from `directory`, which is NULL for the current one. */
const char *path_from(struct arena *arena, const char *directory,
		      const char *path);

/* The same without "." and "..", as Terraform joins the source of a module. */
const char *path_joined(struct arena *arena, const char *directory,
			struct str path);

/* The way from one absolute path, a directory, to another; "." if they are equal. */
const char *path_relative(struct arena *arena, const char *directory,
			  const char *path);

/* A relative path as the source of a module, which must start with "./" or "../". */
const char *path_as_source(struct arena *arena, const char *path);

/* Whether an absolute `path` is `directory`, or lies under it. */
bool path_is_within(const char *path, const char *directory);

/* What dirname(1) and basename(1) give. */
const char *path_directory(struct arena *arena, const char *path);
const char *path_name(const char *path);

/* Whether it has one of the NULL-terminated `endings`. */
bool path_ends(const char *path, const char *const *endings);

#endif
