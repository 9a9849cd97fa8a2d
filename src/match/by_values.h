#ifndef TF_MATCH_BY_VALUES_H
#define TF_MATCH_BY_VALUES_H

#include "match/kinds.h"

/*
 * The free new object that a naming attribute singles out for `old`, or NULL.
 */
struct node *partner_by_name(struct matcher *m, const struct node *old);

/* Bring each new kind's count of free old objects up to date. */
void values_recount(struct matcher *m);

/* The same by all known values, within its own block or module, or anywhere. */
struct node *partner_by_values(struct matcher *m, const struct node *old,
			       enum why *why);

#endif
