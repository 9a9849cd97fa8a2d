#ifndef TF_MATCH_LOOKALIKES_H
#define TF_MATCH_LOOKALIKES_H

#include "match/pair.h"

/*
 * Whether the facts of the pair's look-alikes match one to one. They are the
 * objects with the same links, or else the members of the two blocks.
 */
bool lookalikes_match_up(const struct pair *pair);

/*
 * Whether a list that is split has a proposal for each of several new blocks that
 * are named after it, so that its other items have simply left.
 */
bool fills_every_part(const struct pair *pair);

#endif
