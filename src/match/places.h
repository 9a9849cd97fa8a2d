#ifndef TF_MATCH_PLACES_H
#define TF_MATCH_PLACES_H

#include "match/model.h"
#include "value/walk.h"

/* The place that a trail within an object of `type` leads to, given its parent's. */
struct place *place_of(struct matcher *m, struct type *type,
		       const struct place *up, const struct trail *trail);

/* Whether some key that has been seen in that map has the word "0". */
bool map_counts_from_zero(const struct matcher *m, const struct place *map);

/* Sort the list, and drop repeats. */
void places_settle(struct places *places);

bool places_contain(const struct places *places, const struct place *place);

/* Whether the value at `place` of a new object is known only after the apply. */
bool is_unknown_at(const struct node *node, const struct place *place);

static inline bool is_in_tags(const struct place *place)
{
	return is_tags_name(place->attribute->name) ||
	       (place->up->name.ptr && is_tags_name(place->up->name));
}

/* Whether it is a key of a map, outside any list. */
static inline bool is_entry(const struct place *place)
{
	return place != place->attribute && place->name.ptr && !place->in_list;
}

#endif
