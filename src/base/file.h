#ifndef TF_BASE_FILE_H
#define TF_BASE_FILE_H

#include "base/input.h"
#include "base/path.h"
#include "base/shell.h"

/* Whole files, by name. */

/* Open `path` and read it with input_read(). */
int file_read(struct arena *arena, const char *path, struct input *input,
	      struct error *err);

/* The text of a file that may be missing; absent if it cannot be read. */
struct str file_text(struct arena *arena, const char *path);

/* The same, but the raw bytes, even if they cannot be decoded as text. */
struct str file_bytes(struct arena *arena, const char *path);

/*
 * The names in a directory, in order and without "." and "..". Sets errno on
 * failure.
 */
int directory_list(struct arena *arena, const char *path,
		   struct strings *names);

enum writing {
	WRITE_NEW,     /* it must not exist, and only the user can read it */
	WRITE_DURABLY, /* the same, and on the disk before this returns */
	WRITE_OVER,    /* as a shell's > does */
	WRITE_APPEND,  /* as its >> does */
};

/* On failure, a file that was new is gone again. */
int file_write(const char *path, struct str text, enum writing writing,
	       struct error *err);

/*
 * As `mkdir -p`, for an absolute path. A failure shows when a file is written
 * there.
 */
void directory_make(struct arena *arena, const char *path);

/* Remove the directory if it is empty, and then its parents, as `rmdir -p`. */
void directory_remove_if_empty(struct arena *arena, const char *path);

#endif
