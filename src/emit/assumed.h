#ifndef TF_EMIT_ASSUMED_H
#define TF_EMIT_ASSUMED_H

#include "record/read.h"

/*
 * An assumed move is one that the matcher has a doubt about. Unless the user
 * accepts it, it is withheld: written only as a comment.
 */

/*
 * The caller has set `is_withheld` on the assumed moves that nobody accepted.
 * Set it also on each move whose target a withheld move would have freed.
 * Returns how many are withheld in all.
 */
size_t withhold_dependants(struct arena *arena, struct changes *changes,
			   bool reverse);

/* Make a comment of each line that `out` has from `start` on. */
void comment_out(struct buf *out, size_t start);

#endif
