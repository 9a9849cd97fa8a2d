#ifndef TF_CHECK_CROSSED_H
#define TF_CHECK_CROSSED_H

#include "check/effects.h"

/*
 * Finds values that go from one object to another, which points to a wrong key.
 */

/*
 * Set `sibling` and `crossed` in each update or replacement that gives an
 * object, or one entry of a map, a secret, an id or a name that a sibling had.
 * Siblings are the instances of one block, or of blocks of one type.
 */
void find_crossed(struct arena *arena, struct effects *effects,
		  const struct secrets *secrets);

#endif
