#ifndef TF_KEYS_OFFERS_H
#define TF_KEYS_OFFERS_H

#include "keys/table.h"

/* Suggestions for --by. */

/* A template for --by, and the key that it gives each subject. */
struct offer {
	struct str by;
	const struct str *keys;
};

VEC_TYPE(offers, struct offer); /* the best first */

/* The columns, or pairs of them, that tell `rows` subjects apart. */
struct offers offers_find(struct arena *arena, const struct table *table,
			  size_t rows);

#endif
