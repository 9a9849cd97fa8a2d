#ifndef TF_MATCH_PARKING_H
#define TF_MATCH_PARKING_H

#include "match/model.h"

/* Whether an unpaired old object is where a paired one is going. */
static inline bool is_displaced(const struct node *old)
{
	return !old->partner && stays(old) && old->namesake->partner;
}

/* Hands out addresses that the new configuration does not declare. */
struct parking {
	struct matcher *m;
	struct map places, next_free;
};

/* Where a displaced object goes, to be destroyed there. */
struct addr park(struct parking *parking, const struct node *old);

#endif
