#ifndef TF_KEYS_CANDIDATES_H
#define TF_KEYS_CANDIDATES_H

#include "keys/table.h"

/* A template for --by, and the key that it gives each subject. */
struct candidate {
	struct str by;
	const struct str *keys;
};

struct candidates {
	VEC(struct candidate) list; /* the best first */
};

/* The columns, or pairs of them, that tell `rows` subjects apart. */
struct candidates candidates_find(struct arena *arena,
				  const struct table *table, size_t rows);

#endif
