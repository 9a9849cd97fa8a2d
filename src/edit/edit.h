#ifndef TF_EDIT_EDIT_H
#define TF_EDIT_EDIT_H

#include "base/input.h"
#include "base/map.h"
#include "base/vec.h"

/* Changes to the user's files, kept in memory until they are shown or saved. */

/* Replace the bytes from offset `start` up to `end` with `text`. */
struct span_edit {
	size_t start, end;
	struct str text;
	/* Keeps insertions at one place in the order of their calls. */
	size_t position;
};

struct edited_file {
	const char *name;	  /* as given, for messages */
	const char *path;	  /* absolute, without links */
	struct str before, after; /* absent where the file does not exist */
	VEC(struct span_edit) spans;
	/*
	 * NULL, or the file from which values were copied into this one. A new
	 * file gets its permissions.
	 */
	const char *origin;
	bool is_deleted;
};

/*
 * Start with `{ .arena = a }`. Names that lead to one file through symbolic
 * links share its edits.
 */
struct edits {
	struct arena *arena;
	VEC(struct edited_file *) files;
	struct map by_path;
};

/*
 * Replace `span`, which lies within the bytes of `file`. An empty span inserts.
 */
void edits_replace(struct edits *edits, const struct input *file,
		   struct str span, struct str text);

/* Add to the end of `file`. If `file->bytes` is absent, the file is created. */
void edits_append(struct edits *edits, const struct input *file,
		  struct str text);

void edits_delete(struct edits *edits, const struct input *file);

/*
 * Discard the file's edits so far, and make `text` its whole new content.
 * Absent text deletes the file.
 */
void edits_rewrite(struct edits *edits, const struct input *file,
		   struct str text);

/*
 * Add a second round of edits. `later` must be settled, and have been made to
 * the text that results from `edits`.
 */
void edits_add_later(struct edits *edits, const struct edits *later);

/* NULL if the file has no edits, or if `edits` is NULL. */
const struct edited_file *edits_find(const struct edits *edits,
				     const char *name);

/*
 * "Settle" the edits: apply them in memory to give each file's `after`, and
 * drop the files that do not change. Duplicate edits count once; any other
 * overlap is refused.
 */
int edits_settle(struct edits *edits, struct error *err);

/* "\r\n" if the first line of `text` ends so, and otherwise "\n". */
const char *newline_of(struct str text);

/* Append `text`, with `newline` in place of each bare LF. */
void add_with_newline(struct buf *out, struct str text, const char *newline);

#endif
