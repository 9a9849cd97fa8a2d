/*
 * Says where a new object's references lead. The value is often "known after
 * apply", so the answer comes from the plan's configuration and from the keys
 * of the instances.
 */
#ifndef TF_MATCH_REFERS_H
#define TF_MATCH_REFERS_H

#include "match/model.h"

/*
 * One old object referred to another. Will their new counterparts? The worst
 * answer comes first.
 */
enum answer {
	REFERS_ELSEWHERE,
	/* The index is hidden, and the keys fit another instance. */
	REFERS_UNLIKELY,
	REFERS_UNKNOWN,
	REFERS_LIKELY, /* the index is hidden, and the keys fit this instance */
	/* There is one instance, or the index is written out. */
	REFERS_TO_THE_ONLY,
	/* The user's key, or a known value, picks this instance. */
	REFERS_BY_KEY,
};

/*
 * Whether the new object `user` will refer to the new object `target` at
 * `place`. A plan shows `count.index + 1` just as it shows `count.index`, so an
 * index counts only if the old objects `were_in_step`: see are_in_step() in
 * pair.c.
 */
enum answer refers(struct matcher *m, const struct node *user,
		   const struct place *place, const struct node *target,
		   bool were_in_step);

/* Fill in `targets` of the new objects, and add to the `users` of those. */
void targets_find(struct matcher *m);

#endif
