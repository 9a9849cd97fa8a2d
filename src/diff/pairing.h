#ifndef TF_DIFF_PAIRING_H
#define TF_DIFF_PAIRING_H

#include "base/side.h"
#include "state/state.h"

/* Which instance of one state is which of the other. */
struct pairing {
	const struct state *states[2];
	const struct instance **partners[2]; /* by position; NULL for none */
	size_t by_order; /* identical objects that nothing else told apart */
};

/* What pairing needs noted while the states are read. */
void pairing_watch(struct watchlist *watchlist);

struct pairing pairing_make(struct arena *arena, const struct state *before,
			    const struct state *after);

#endif
