/* Whether a move that was tried has a rival. */

#include "match/steps.h"

#include "match/address.h"
#include "match/candidates.h"
#include "match/compare.h"

/* Links are left out: two objects could change places along with what they hold. */
static size_t *count_alike(struct rivals *rivals, const struct node *after)
{
	uint64_t sign = after->block->type->hash;

	VEC_EACH_PTR (const struct fact *fact, after->facts)
		if (fact->kind != FACT_TOGETHER)
			sign = hash_mix(sign,
					fact->holds ? fact->rest : fact->hash);
	return MAP_ENSURE(&rivals->alike, BYTES_OF(sign), size_t);
}

/* What is added changes nothing that exists, and what is parked needs consent of its own. Both count as rivals instead. */
static void start(struct rivals *rivals)
{
	struct matcher *m = rivals->m;

	rivals->alike.arena = m->arena;
	VEC_EACH (struct node *before, m->objects[BEFORE]) {
		before->is_changed = before->change->action != ACTION_KEEP &&
				     !was_parked(before);
		if (was_parked(before))
			nodes_add(m->arena,
				  &before->block->type->left_over[BEFORE],
				  before);
		if (before->made && before->partner && !before->is_sure)
			++*count_alike(rivals, before->partner);
	}
	groups_find(m);
}

/* Whether one of `others` has the values of the pair and, if that is asked, its words. */
static bool has_rival_in(struct matcher *m, const struct nodes *others,
			 const struct node *before, bool by_words)
{
	for (size_t i = 0; i < others->count && i < MAX_ALIKE; i++) {
		const struct node *other = others->items[i];
		const struct node *was = other->side == BEFORE ? other : before,
				  *is = other->side == BEFORE ? before->partner
							      : other;

		if (!other->namesake && compare(m, was, is, NULL).is_exact &&
		    (!by_words || keeps_words(m, was, is)))
			return true;
	}
	return others->count > MAX_ALIKE;
}

bool has_no_rival(struct rivals *rivals, struct node *before)
{
	struct matcher *m = rivals->m;
	const struct node *after = before->partner;
	const struct type *type = before->block->type;
	struct likeness values = compare(m, before, after, NULL);

	if (!rivals->alike.arena)
		start(rivals);
	arena_reset(&m->scratch);
	if (is_near_a_change(before))
		return false;
	/* Its address tells it from all others, as when a whole root goes into a module. */
	if (keeps_words(m, before, after) && keeps_name(m, before, after) &&
	    before->keys_hash == after->keys_hash)
		return !has_rival_in(m, &type->free[AFTER], before, true);
	/* Or its values do, and nothing says that a joiner took a leaver's place. */
	return !is_generated(before, after, values) &&
	       *count_alike(rivals, after) == 1 &&
	       !has_rival_in(m, &type->free[AFTER], before, false) &&
	       !has_rival_in(m, &type->left_over[BEFORE], before, false) &&
	       (keeps_words(m, before, after) ||
		(is_named(values) && !before->may_borrow_name));
}
