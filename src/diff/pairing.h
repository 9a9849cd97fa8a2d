#ifndef TF_DIFF_PAIRING_H
#define TF_DIFF_PAIRING_H

#include "base/side.h"
#include "state/state.h"

/*
 * Which instance of the old state is which instance of the new one, judged by
 * what the instances hold rather than by their addresses.
 */

/* Each array of two is indexed by BEFORE and AFTER. */
struct pairing {
	const struct state *states[2];
	const struct instance **partners[2]; /* by position; NULL for none */
	/*
	 * By old position. If several old instances have the same content and
	 * no unique id, they are an "identical set", within which the pairs are
	 * a guess. The members of a set have the same pointer here, which is
	 * only for comparing. Other instances have NULL.
	 */
	const void **identical;
	/* How many identical instances were paired by their order alone. */
	size_t by_order;
};

/*
 * Add the attributes that pairing needs. Call this before reading the states.
 */
void pairing_watch(struct watchlist *watchlist);

/* With `across_types`, equal content pairs objects whatever their types. */
struct pairing pairing_make(struct arena *arena, const struct state *before,
			    const struct state *after, bool across_types);

#endif
