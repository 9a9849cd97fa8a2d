#ifndef TF_REWRITE_WRITE_H
#define TF_REWRITE_WRITE_H

#include "base/rope.h"
#include "move/relocation.h"

struct write_options {
	bool keep_serial;
	bool dry_run; /* only the refusals are wanted, and `out` must not be used */
	/* If set, the result is a new state: with this, serial 1 and no outputs. */
	const char *lineage;
};

/*
 * Add the relocated state to `out`: the bytes of the input, but for what the
 * moves change. On failure `out` is useless.
 */
int state_write(const struct relocation *relocation,
		struct write_options options, struct rope *out,
		struct error *err);

/* Append the state as it is, but for its serial. */
void state_write_serial(struct buf *out, const struct state *state,
			int64_t serial);

/* The same for its outputs, which are a JSON object. */
void state_write_outputs(struct buf *out, const struct state *state,
			 struct str outputs);

#endif
