#ifndef TF_STATE_DUPLICATES_H
#define TF_STATE_DUPLICATES_H

#include "state/join.h"

/*
 * Finds duplicates: two instances, in different states, that stand for one real
 * object.
 *
 * Both must be managed, be of one type, and have the same id or identity,
 * unless an ARN, a region or the like tells them apart. If the id says nothing,
 * as "none" does, and there is no identity, then all their values must be equal
 * and include a name or a secret. Equal settings alone never make duplicates.
 */

VEC_TYPE(duplicates, struct duplicate_pair);

struct duplicate_pair {
	const struct instance *first, *second; /* in the order of their parts */
};

/* Call before reading the states, to make the search quick. */
void duplicates_watch(struct watchlist *watchlist);

/* The duplicates between the inputs of a joined state. */
struct duplicates duplicates_find(struct arena *arena,
				  const struct state *joined);

/*
 * Whether two instances are duplicates. Their states must have been read with
 * the same watchlist as `state`.
 */
bool are_duplicates(struct arena *scratch, const struct state *state,
		    const struct instance *a, const struct instance *b);

#endif
