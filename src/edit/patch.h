#ifndef TF_EDIT_PATCH_H
#define TF_EDIT_PATCH_H

#include "edit/edit.h"

/* Shows edits as a patch, instead of saving them. */

/*
 * Append settled edits as a unified diff. If `top`, an absolute directory, is
 * given, the diff has git's headers and its paths are relative to `top`. If it
 * is NULL, the files are named as they were given.
 */
void patch_write(struct buf *out, const struct edits *edits, const char *top);

#endif
