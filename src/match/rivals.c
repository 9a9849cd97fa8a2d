/*
 * Confirms an assumed move by elimination: nothing near it changes, and no
 * other object would have fitted as well. Serves rivals_find() of steps.h.
 */
#include "match/steps.h"

#include "match/address.h"
#include "match/candidates.h"
#include "match/compare.h"

/*
 * The counter for the objects of this type with these values. Links are left
 * out, since two objects could change places along with what they hold.
 */
static size_t *count_alike(struct map *alike, const struct node *after)
{
	uint64_t hash = after->block->type->hash;

	VEC_EACH_PTR (const struct fact *fact, after->facts)
		if (fact->kind != FACT_TOGETHER)
			hash = hash_mix(hash,
					fact->holds ? fact->rest : fact->hash);
	return MAP_ENSURE(alike, BYTES_OF(hash), size_t);
}

/*
 * Whether one of `others` would fit the pair's values as well and, with
 * `by_words`, its address. If there are too many to try, the answer is yes.
 */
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

static bool has_no_rival(struct matcher *m, struct map *alike,
			 struct node *before)
{
	const struct node *after = before->partner;
	const struct type *type = before->block->type;
	struct likeness values = compare(m, before, after, NULL);

	arena_reset(&m->scratch);
	if (is_near_a_change(before))
		return false;
	/*
	 * Its address tells it from all others, as when a whole root goes into
	 * a module.
	 */
	if (keeps_words(m, before, after) && keeps_name(m, before, after) &&
	    before->keys_hash == after->keys_hash)
		return !has_rival_in(m, &type->free[AFTER], before, true);
	/* Or its values do, and nothing suggests that it replaces another. */
	return !is_generated(before, after, values) &&
	       *count_alike(alike, after) == 1 &&
	       !has_rival_in(m, &type->free[AFTER], before, false) &&
	       !has_rival_in(m, &type->left_over[BEFORE], before, false) &&
	       (keeps_words(m, before, after) ||
		(is_named(values) && !before->may_borrow_name));
}

/*
 * New and parked objects do not disturb a group: creating an object changes
 * nothing that exists, and parking needs consent of its own. Both count as
 * rivals.
 */
void rivals_find(struct matcher *m)
{
	/* By a hash of values: how many assumed moves lead to those values. */
	struct map alike = { .arena = m->arena };

	VEC_EACH (struct node *before, m->objects[BEFORE]) {
		before->is_changed = before->change->action != ACTION_KEEP &&
				     !was_parked(before);
		if (was_parked(before))
			nodes_add(m->arena,
				  &before->block->type->left_over[BEFORE],
				  before);
		if (is_on_trial(before))
			++*count_alike(&alike, before->partner);
	}
	groups_find(m);
	VEC_EACH (struct node *before, m->objects[BEFORE])
		before->has_no_rival =
			is_on_trial(before) && has_no_rival(m, &alike, before);
}
