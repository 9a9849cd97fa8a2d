#ifndef TF_MATCH_CONTEST_H
#define TF_MATCH_CONTEST_H

#include "match/buckets.h"

/* A pair that beat every rival, and the rule that speaks for it. */
struct proposal {
	struct pair pair;
	const struct rule *rule; /* NULL if there is no such pair */
	bool is_close;		 /* only the names of the blocks decided */
	bool is_unchecked;	 /* a guard was cut short */
};

/*
 * Find the new object that `before` is by the rules of `tier`. Each rival pair,
 * of either object and even if half of it is taken, must be worse in some
 * respect and better in none. Otherwise `before` watches what stood in its way.
 */
struct proposal contest(struct matcher *m, struct node *before, enum tier tier);

/* Have `watcher` looked at again when anything about `node` changes. */
void watch(struct matcher *m, struct node *watcher, struct node *node);

#endif
