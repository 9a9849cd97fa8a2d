#ifndef TF_EMIT_TRANSFERS_H
#define TF_EMIT_TRANSFERS_H

#include "emit/order.h"

/* What the formats can say of objects that go to another state. */

/* Make each transfer lead back. */
void transfers_reverse(struct changes *changes);

/*
 * Add the arrivals among `changes` to the blocks. Refuses one that no import block
 * can make, and warns of what an import loses.
 */
int arrivals_add(struct arena *arena, const struct changes *changes,
		 struct single_moves *moves, struct error *err);

/* As commands between two states. Refuses records that do anything else. */
int order_for_two_states(struct arena *arena, const struct changes *changes,
			 struct single_moves *moves, struct error *err);

#endif
