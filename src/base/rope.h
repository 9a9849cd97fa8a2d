#ifndef TF_ROPE_H
#define TF_ROPE_H

#include "base/str.h"
#include "base/vec.h"

/* Output that is put together from existing pieces of text. */

/*
 * A list of spans, so that unchanged input is never copied. Start with `{
 * .arena = a }`. The text that is added must outlive the rope.
 */
struct rope {
	struct arena *arena;
	VEC(struct str) pieces;
};

void rope_add(struct rope *rope, struct str piece);

/* Concatenate the pieces in `arena`. */
struct str rope_join(struct arena *arena, const struct rope *rope);

/* Write every piece. On failure return -1 with errno set. */
int rope_write(const struct rope *rope, int fd);

#endif
