#ifndef TF_ROPE_H
#define TF_ROPE_H

#include "base/str.h"
#include "base/vec.h"

/*
 * Output as a list of views, so that unchanged input is never copied.
 * Start with `{ .arena = a }`. What is added must outlive the rope.
 */
struct rope {
	struct arena *arena;
	VEC(struct str) pieces;
};

void rope_add(struct rope *rope, struct str piece);

/* All of it in one piece, which lives in `arena`. */
struct str rope_join(struct arena *arena, const struct rope *rope);

/* Write all of it. On failure return -1 with errno set. */
int rope_write(const struct rope *rope, int fd);

#endif
