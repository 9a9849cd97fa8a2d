#ifndef TF_EMIT_ASSUMED_H
#define TF_EMIT_ASSUMED_H

#include "record/read.h"

/*
 * The caller has set `is_withheld` on the assumed moves that nobody accepted. Set it
 * on each move that needs the address of one of those too, and give the count of all.
 */
size_t withhold_dependants(struct arena *arena, struct changes *changes,
			   bool reverse);

/* Make a comment of each line that `out` has from `start` on. */
void comment_out(struct buf *out, size_t start);

#endif
