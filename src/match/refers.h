#ifndef TF_MATCH_REFERS_H
#define TF_MATCH_REFERS_H

#include "match/model.h"

/* What the new side says of a reference that two old objects had. The worst first. */
enum answer {
	REFERS_ELSEWHERE,
	REFERS_UNLIKELY, /* the index is hidden, and the keys fit another instance */
	REFERS_UNKNOWN,
	REFERS_LIKELY, /* the index is hidden, and the keys fit this instance */
	REFERS_TO_THE_ONLY, /* there is one instance, or the index is written out */
	REFERS_BY_KEY,
};

/*
 * Whether the new object `user` will refer to the new object `target` at `place`. A plan
 * shows `count.index + 1` as it does `count.index`, so an index counts only if the old
 * objects `were_in_step`.
 */
enum answer refers(struct matcher *m, const struct node *user,
		   const struct place *place, const struct node *target,
		   bool were_in_step);

/* Whether a known value at `place` holds some object. */
bool holds_at(const struct node *user, const struct place *place);

/* Fill in `targets` of the new objects, and add to the `users` of those. */
void targets_find(struct matcher *m);

#endif
