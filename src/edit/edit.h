#ifndef TF_EDIT_EDIT_H
#define TF_EDIT_EDIT_H

#include "base/input.h"
#include "base/map.h"
#include "base/vec.h"

/* Changes to the user's files, kept in memory until they are shown or saved. */

/* The bytes from `start` to `end` give way to `text`. */
struct span_edit {
	size_t start, end;
	struct str text;
	size_t position; /* insertions at one place keep the order of their making */
};

struct edited_file {
	const char *name;	  /* from where we run */
	const char *path;	  /* absolute, without links */
	struct str before, after; /* absent where the file does not exist */
	VEC(struct span_edit) spans;
	const char *
		origin; /* a file from which values were copied, and whose mode a new one gets; or NULL */
	bool is_deleted;
};

/* Start with `{ .arena = a }`. Several names that lead to one file share its edits. */
struct edits {
	struct arena *arena;
	VEC(struct edited_file *) files;
	struct map by_path;
};

/* Replace `span`, which lies within the bytes of `file`. An empty one inserts. */
void edits_replace(struct edits *edits, const struct input *file,
		   struct str span, struct str text);

/* Add to the end of a file. If its bytes are absent, it is a new one. */
void edits_append(struct edits *edits, const struct input *file,
		  struct str text);

void edits_delete(struct edits *edits, const struct input *file);

/* In place of all the file's edits so far, make `text` its `after`. Absent text deletes it. */
void edits_rewrite(struct edits *edits, const struct input *file,
		   struct str text);

/* Add settled edits that were made to the text that `edits` give. */
void edits_add_later(struct edits *edits, const struct edits *later);

/* NULL if the file has no edits, or if `edits` is NULL. */
const struct edited_file *edits_find(const struct edits *edits,
				     const char *name);

/*
 * Work out each file's `after`, and drop the files that stay as they are. An edit
 * that was made twice counts once; any other overlap is refused.
 */
int edits_settle(struct edits *edits, struct error *err);

/* "\r\n" if the first line of `text` ends so, and otherwise "\n". */
const char *newline_of(struct str text);

/* Append `text`, with `newline` in place of each bare LF. */
void add_with_newline(struct buf *out, struct str text, const char *newline);

#endif
