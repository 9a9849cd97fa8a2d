#ifndef TF_MATCH_REFERRERS_H
#define TF_MATCH_REFERRERS_H

#include "match/model.h"

/*
 * Add to `found`, in the scratch arena, the free new objects of the type of
 * `old` that are the only instance of their block, and whose block refers
 * directly to `leader`, a new object in the same module.
 */
void referrers_find(struct matcher *m, const struct node *old,
		    const struct node *leader, struct nodes *found);

#endif
