#ifndef TF_REWRITE_IN_PLACE_H
#define TF_REWRITE_IN_PLACE_H

#include "base/error.h"
#include "base/rope.h"

#include <sys/stat.h>

/* tfstate-rekey --in-place: replacing a local state file safely. */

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
 * Save `before` as a new backup, whose name goes to `*backup`, then put `after`
 * in the file's place. If the process dies at any point, the file has either
 * all of `before` or all of `after`. The old, now unlinked file is made
 * unparsable, to stop a Terraform that has it open and is waiting for the lock.
 */
int replacement_commit(const struct replacement *file, struct str before,
		       const struct rope *after, const char **backup,
		       struct error *err);

#endif
