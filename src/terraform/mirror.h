#ifndef TF_TERRAFORM_MIRROR_H
#define TF_TERRAFORM_MIRROR_H

#include "base/error.h"
#include "base/map.h"

/*
 * A private likeness of the whole file system, in which files can be replaced
 * while the user's stay as they are. /work/app/main.tf is at
 * TOP/work/app/main.tf. Only the directories that were asked for are real; all
 * else in them is a link to the original. All paths here are absolute and
 * without links, as path_real() gives them.
 */
struct mirror {
	struct arena *arena;
	const char *top;
	struct map opened;
};

/*
 * Make that directory a real one, so that what is written there stays in the
 * mirror, and its links lead to mirrored files. Gives its path there, or NULL.
 */
const char *mirror_open(struct mirror *mirror, const char *directory,
			struct error *err);

/* Give a file other text in the mirror; or, for absent text, take it away. */
int mirror_put(struct mirror *mirror, const char *path, struct str text,
	       struct error *err);

/*
 * abspath() and path.cwd would give the mirror's own path, and so plan a
 * change. This has them give the real one in a module's files. mirror_put()
 * does that by itself.
 */
int mirror_keep_paths(struct mirror *mirror, const char *module,
		      struct error *err);

/* Where a path is in the mirror, through whatever links lead there. */
const char *mirror_path(const struct mirror *mirror, const char *path);

/* Have `path` lead to what the mirror has at `target`. */
int mirror_link(struct mirror *mirror, const char *path, const char *target,
		struct error *err);

#endif
