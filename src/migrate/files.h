#ifndef TF_MIGRATE_FILES_H
#define TF_MIGRATE_FILES_H

#include "base/file.h"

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

#endif
