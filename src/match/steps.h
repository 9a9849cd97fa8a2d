#ifndef TF_MATCH_STEPS_H
#define TF_MATCH_STEPS_H

#include "match/model.h"

/* The steps from a plan to its pairs. propose() takes them all. */

/*
 * Read every object's facts, and fill in `holds` and `users` on both sides. An object
 * holds another if one of its values has that one's id or another generated value in it.
 */
void links_find(struct matcher *m);

/*
 * Build the model and pair its objects: take the first tier of rules that yields pairs,
 * and start again. A pair must beat every rival on both sides. The pairs are then
 * certified. Returns false if it stopped at the limit of work, which is linear in the plan.
 */
bool propose(struct matcher *m);

/* Give each pair that was proposed the first doubt that applies to it, or call it sure. */
void certify(struct matcher *m);

/*
 * Objects are near each other if they share a block, a module instance or a type, or if
 * one refers to the other; and so on, from each to the next. An object that keeps its
 * address and its values is near nothing, so that a shared network does not join all.
 */

/* Form the groups. The caller has set `is_changed` on the objects that disturb theirs. */
void groups_find(struct matcher *m);

bool is_near_a_change(struct node *node);

/*
 * In the plan of a trial: whether an assumed move leaves its object and all near it
 * unchanged, and no other object would have done as well. Start with only `m` set.
 */
struct rivals {
	struct matcher *m;
	/* How many objects that were moved on trial have some values. */
	struct map alike;
};

bool has_no_rival(struct rivals *rivals, struct node *before);

#endif
