#ifndef TF_DIFF_PAIRING_H
#define TF_DIFF_PAIRING_H

#include "base/side.h"
#include "state/state.h"

/* Which instance of one state is which of the other. */
struct pairing {
	const struct state *states[2];
	const struct instance **partners[2]; /* by position; NULL for none */
	/*
	 * By position: the same for instances of the same content, if that does
	 * not tell which became which; otherwise NULL.
	 */
	const void **twins[2];
	size_t by_order; /* identical objects that nothing else told apart */
};

static inline const struct instance *partner_of(const struct pairing *pairing,
						enum side side,
						const struct instance *instance)
{
	return pairing->partners[side][instance_position(pairing->states[side],
							 instance)];
}

static inline const void *twins_of(const struct pairing *pairing,
				   enum side side,
				   const struct instance *instance)
{
	return pairing->twins[side][instance_position(pairing->states[side],
						      instance)];
}

/* What pairing needs noted while the states are read. */
void pairing_watch(struct watchlist *watchlist);

/* With `across_types`, equal content pairs objects whatever their types. */
struct pairing pairing_make(struct arena *arena, const struct state *before,
			    const struct state *after, bool across_types);

#endif
