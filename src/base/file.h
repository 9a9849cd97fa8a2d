#ifndef TF_BASE_FILE_H
#define TF_BASE_FILE_H

#include "base/input.h"

/* Whole files, by name. */

const char *path_absolute(struct arena *arena, const char *path);

/* `path` as seen from `directory`, which is NULL for the current one. */
const char *path_from(struct arena *arena, const char *directory,
		      const char *path);

int file_read(struct arena *arena, const char *path, struct input *input,
	      struct error *err);

enum writing {
	WRITE_NEW,     /* it must not exist, and only the user can read it */
	WRITE_DURABLY, /* the same, and on the disk before this returns */
	WRITE_OVER,    /* as a shell's > does */
};

/* On failure, a file that was new is gone again. */
int file_write(const char *path, struct str text, enum writing writing,
	       struct error *err);

#endif
