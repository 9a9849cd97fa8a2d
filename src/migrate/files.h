#ifndef TF_MIGRATE_FILES_H
#define TF_MIGRATE_FILES_H

#include "base/input.h"
#include "base/rope.h"

/* The files of a migration. States and plans hold secrets, so they stay private. */

/* Make the private directory, which goes at the exit or at files_clean_up(). */
int private_directory_make(struct arena *arena, struct error *err);

/* A path in it that has not been given out before. */
const char *private_path(struct arena *arena, const char *name);

/* Have a file elsewhere removed too. `path` must last. */
void remove_at_exit(struct arena *arena, const char *path);

/* Remove such a file now. */
void remove_early(const char *path);

void files_clean_up(void);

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
