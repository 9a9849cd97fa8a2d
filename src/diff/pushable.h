#ifndef TF_DIFF_PUSHABLE_H
#define TF_DIFF_PUSHABLE_H

#include "diff/diff.h"

/*
 * For two states that differ only by moves, and so have one lineage: refuse
 * unless the serial and the dependencies are also fit for a push.
 */
int pushable_check(const struct pairing *pairing, bool any_moved,
		   struct error *err);

#endif
