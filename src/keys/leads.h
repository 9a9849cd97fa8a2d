#ifndef TF_KEYS_LEADS_H
#define TF_KEYS_LEADS_H

#include "keys/table.h"

/* Suggestions for --like and --via. */

/*
 * A possible leader: the attribute `via` of each follower holds the id of a
 * different instance of it, as `instance` in aws_eip.web does for
 * aws_instance.web.
 */
struct lead {
	/* The instance that the first follower links to. */
	struct subject leader;
	struct str via;
};

VEC_TYPE(leads, struct lead);

/*
 * Find the possible leaders, each once. `table` has `rows` rows, for `follower`
 * and the other instances of its resource or call.
 */
struct leads leads_find(struct arena *arena, const struct handles *ids,
			const struct table *table, struct subject follower,
			size_t rows);

#endif
