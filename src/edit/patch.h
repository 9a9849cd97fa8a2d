#ifndef TF_EDIT_PATCH_H
#define TF_EDIT_PATCH_H

#include "edit/edit.h"

/*
 * Append settled edits as a unified diff. With `top`, which is absolute, it is in
 * git's form, and its paths lead from there. Otherwise they lead from where we run.
 */
void patch_write(struct buf *out, const struct edits *edits, const char *top);

#endif
