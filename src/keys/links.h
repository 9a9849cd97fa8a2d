#ifndef TF_KEYS_LINKS_H
#define TF_KEYS_LINKS_H

#include "keys/table.h"

/* The keyed resources and modules of a state, by the ids and ARNs they have. */
struct owners {
	struct map by_id;
};

struct owners owners_index(struct arena *arena, const struct state *state);

/* A resource or call that a column points into, one instance for each row. */
struct link {
	struct subject leader; /* that of the first row */
	struct str via;
};

struct links {
	VEC(struct link) list;
};

/* One link for each leader of the `rows` siblings of `follower`. */
struct links links_find(struct arena *arena, const struct owners *owners,
			const struct table *table, struct subject follower,
			size_t rows);

#endif
