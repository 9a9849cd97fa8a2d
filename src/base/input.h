#ifndef TF_INPUT_H
#define TF_INPUT_H

#include "base/error.h"

/* The contents of an input file or pipe. */

struct input {
	const char *name; /* for messages */
	struct str bytes; /* as they were read */
	struct str text;  /* as UTF-8, without a byte order mark */
};

/*
 * Read `fd` to its end into `arena`, and decode it. The bytes are a private
 * copy, so what was checked is what gets written, whoever changes the file.
 */
int input_read(struct arena *arena, int fd, const char *name,
	       struct input *input, struct error *err);

/*
 * Set `input->text` from `input->bytes`, which may be UTF-8 or UTF-16. For a
 * known binary format, such as a saved plan, fail with an error that names it.
 */
int input_decode(struct arena *arena, struct input *input, struct error *err);

#endif
