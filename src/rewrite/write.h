#ifndef TF_REWRITE_WRITE_H
#define TF_REWRITE_WRITE_H

#include "base/rope.h"
#include "move/relocation.h"

/* Writes a new state from an old one, changing no byte that it need not. */

struct write_options {
	bool keep_serial;
	/* Only the refusals and warnings are wanted; `out` must not be used. */
	bool dry_run;
	/*
	 * If set, the result is a new state with this lineage, serial 1 and no
	 * outputs.
	 */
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

/* Append the state as it is, but with `outputs`, which is a JSON object. */
void state_write_outputs(struct buf *out, const struct state *state,
			 struct str outputs);

#endif
