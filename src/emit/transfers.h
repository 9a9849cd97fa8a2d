#ifndef TF_EMIT_TRANSFERS_H
#define TF_EMIT_TRANSFERS_H

#include "emit/order.h"

/*
 * Writing transfers: as import blocks in the destination, or as a multi_state
 * migration for tfmigrate.
 */

/* Swap the source and the destination of each transfer. */
void transfers_reverse(struct changes *changes);

/*
 * Add to `moves` each object that `changes` brings in from another state.
 * Refuses one that no import block can import, and warns of what an import
 * loses.
 */
int arrivals_add(struct arena *arena, const struct changes *changes,
		 struct single_moves *moves, struct error *err);

/*
 * Order the transfers as commands from one state to one other. Refuses moves,
 * forgets, and transfers between any other states.
 */
int order_for_two_states(struct arena *arena, const struct changes *changes,
			 struct single_moves *moves, struct error *err);

#endif
