#ifndef TF_STATE_DUPLICATES_H
#define TF_STATE_DUPLICATES_H

#include "state/join.h"

/*
 * Duplicates are two instances, of different states, that stand for one real object.
 * They are managed and of one type, and have one id or identity, unless an ARN, a
 * region or the like tells them apart. Without a telling id, all their values must
 * be equal and hold a name or a secret: equal settings are never an identity.
 */

VEC_TYPE(duplicates, struct double_pair);

struct double_pair {
	const struct instance *first, *second; /* in the order of their parts */
};

/* What this needs noted while the states are read. */
void duplicates_watch(struct watchlist *watchlist);

/* Those among the parts of a joined state. */
struct duplicates duplicates_find(struct arena *arena,
				  const struct state *joined);

/* The same question for two instances, whose states have the watchlist of `state`. */
bool are_duplicates(struct arena *scratch, const struct state *state,
		    const struct instance *a, const struct instance *b);

#endif
