#ifndef TF_DIFF_EDGES_H
#define TF_DIFF_EDGES_H

#include "base/error.h"
#include "diff/pairing.h"

/*
 * Refuse unless each object's dependencies are its old ones, carried through
 * the moves. Only an edge that would close a cycle may be missing, and such an
 * edge must be. Every instance must have a partner of the same content. In a
 * transfer, an edge to what did not come along may be missing too.
 */
int edges_check(const struct pairing *pairing, bool is_transfer,
		struct error *err);

#endif
