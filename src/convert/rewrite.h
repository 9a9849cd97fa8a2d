#ifndef TF_CONVERT_REWRITE_H
#define TF_CONVERT_REWRITE_H

#include "convert/converter.h"

/* Write each block that is or mentions a member again. With `edits`, add them there. */
int rewrite_blocks(struct converter *c, struct edits *edits);

#endif
