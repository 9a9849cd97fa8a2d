#ifndef TF_CHECK_CROSSED_H
#define TF_CHECK_CROSSED_H

#include "check/effects.h"

/*
 * Set `sibling` and `crossed` of each update or replacement that gives an object,
 * or one entry of a map, a secret, an id or a name that its sibling had.
 */
void find_crossed(struct arena *arena, struct effects *effects,
		  const struct secrets *secrets);

#endif
