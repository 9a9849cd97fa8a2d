#ifndef TF_MATCH_LEADERS_H
#define TF_MATCH_LEADERS_H

#include "match/model.h"

/* What paired objects did with their keys, for those that had the same keys. */

struct precedent {
	const struct node *leader;
	struct str word;  /* its new key */
	uint64_t key_set; /* of the collection that it went to */
};

struct precedents {
	VEC(struct precedent) list;
};

/* Remember a pair that has just been made. */
void precedents_add(struct matcher *m, const struct node *old);

/* Those under `scope` whose old key and set of keys are the slot's; or NULL. */
const struct precedents *precedents_for(struct matcher *m,
					const struct node *scope,
					const struct node *slot);

/* Pair module instances by precedent alone; say whether any was paired. */
bool precedents_pair_modules(struct matcher *m);

#endif
