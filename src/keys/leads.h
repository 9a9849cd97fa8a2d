#ifndef TF_KEYS_LEADS_H
#define TF_KEYS_LEADS_H

#include "keys/table.h"

/* A resource or call that a column links to, one instance for each row. */
struct lead {
	struct subject leader; /* that of the first row */
	struct str via;
};

VEC_TYPE(leads, struct lead);

/* One lead for each leader of the `rows` siblings of `follower`. */
struct leads leads_find(struct arena *arena, const struct handles *ids,
			const struct table *table, struct subject follower,
			size_t rows);

#endif
