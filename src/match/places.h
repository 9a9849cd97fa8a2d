/* Makes the places of model.h, and keeps sorted sets of them. */
#ifndef TF_MATCH_PLACES_H
#define TF_MATCH_PLACES_H

#include "match/model.h"
#include "value/walk.h"

/*
 * The place of the value that `trail` leads to in an object of `type`. `up` is
 * the place of the value's container.
 */
struct place *place_of(struct matcher *m, struct type *type,
		       const struct place *up, const struct trail *trail);

/* Sort the list, and drop repeats. */
void places_settle(struct places *places);

bool places_contain(const struct places *places, const struct place *place);

/*
 * Whether the value at `place` of a new object is known only after the apply.
 */
bool is_unknown_at(const struct node *node, const struct place *place);

#endif
