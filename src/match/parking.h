#ifndef TF_MATCH_PARKING_H
#define TF_MATCH_PARKING_H

#include "match/model.h"

/* Start with only `m` set. */
struct parking {
	struct matcher *m;
	struct map lists, places;
};

/*
 * A free address for a doomed object whose own is taken: past the end of its
 * list. What is parked from one module instance stays together.
 */
struct addr park(struct parking *parking, const struct node *before);

#endif
