#ifndef TF_JSON_PATH_H
#define TF_JSON_PATH_H

#include "base/cursor.h"
#include "base/error.h"

/* Attribute paths as users write them, such as tags.Name. */

/* One step: .name, ["name"] or [0]. */
struct path_step {
	enum {
		STEP_DOTTED,
		STEP_QUOTED,
		STEP_INDEX
	} spelling;
	struct str name; /* for an index, its digits */
	int64_t index;	 /* -1 unless `name` is a number */
};

/* A path into a value, such as `ingress[0].tags["a/b"]`. */
struct path {
	const struct path_step *steps;
	size_t count;
	struct str text;
};

/*
 * Parse a path of at least one step, and stop at the first byte that cannot
 * belong to it. The result points into the cursor's text.
 */
int path_parse(struct arena *arena, struct cursor *c, struct path *path,
	       struct error *err);

/* The same, for text that must hold nothing else. */
int path_parse_whole(struct arena *arena, struct str text, struct path *path,
		     struct error *err);

/* Extend a printed path, which may be empty, so that it parses back. */
void path_add_name(struct buf *path, struct str name);
void path_add_index(struct buf *path, size_t index);

#endif
