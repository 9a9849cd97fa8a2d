#ifndef TF_REWRITE_IN_PLACE_H
#define TF_REWRITE_IN_PLACE_H

#include "base/error.h"
#include "base/rope.h"

#include <sys/stat.h>

/*
 * A file being replaced, under the lock that Terraform's local backend takes.
 */
struct replacement {
	struct arena *arena;
	const char *name; /* as the user gave it */
	const char *path; /* with symbolic links resolved */
	int fd;		  /* holds the lock until the process ends */
	struct stat info;
};

/* Open and lock `name`. Refuse if it is locked, or has another hard link. */
int replacement_begin(struct arena *arena, const char *name,
		      struct replacement *file, struct error *err);

/*
 * Save `before` as a new backup, whose name goes to `*backup`, then put `after` in
 * the file's place. Whenever the process dies, the file is one or the other.
 * The old file is spoiled, for whoever has it open and waits for the lock.
 */
int replacement_commit(const struct replacement *file, struct str before,
		       const struct rope *after, const char **backup,
		       struct error *err);

#endif
