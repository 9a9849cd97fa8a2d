/*
 * The steps from a plan to its pairs. confirm.c runs some of them on a later
 * plan.
 */
#ifndef TF_MATCH_STEPS_H
#define TF_MATCH_STEPS_H

#include "match/model.h"

/*
 * Read every object's facts, and fill in `holds` and `users` on both sides. An
 * object holds another if one of its values has that one's id or another
 * generated value in it.
 */
void links_find(struct matcher *m);

/*
 * Pair the objects: take the first tier of rules that
 * yields pairs, and start again. A pair must beat every rival on both sides.
 * The pairs are then certified. Returns false if it stopped at the limit of
 * work, which is linear in the plan.
 */
bool propose(struct matcher *m);

/*
 * Give each pair that was proposed the first doubt that applies to it, or call
 * it sure.
 */
void certify(struct matcher *m);

/*
 * Objects are near each other if they share a block, a module instance or a
 * type, or if one refers to the other; and so on, from each to the next. An
 * object that keeps its address and its values is near nothing, so that a
 * shared network does not join all.
 */

/*
 * Form the groups of objects that are near each other. The caller has set
 * `is_changed` on each object that should cast doubt on its group.
 */
void groups_find(struct matcher *m);

bool is_near_a_change(struct node *node);

/* Whether the planned state has had an assumed move of this old object. */
static inline bool is_on_trial(const struct node *before)
{
	return before->made && before->made->is_assumed && before->partner;
}

/*
 * For a plan made after assumed moves: set `has_no_rival` on each moved object
 * if it and all near it are unchanged, and no other object would have fitted as
 * well.
 */
void rivals_find(struct matcher *m);

#endif
