/* The doubts of rules.h that come from other blocks which count over the same list. */

#include "match/buckets.h"
#include "match/leaders.h"
#include "match/rules.h"

/* Whether its own setting is at another index, in a block that repeats like `block`. */
static bool setting_has_slid(struct matcher *m, struct node *before,
			     const struct block *block)
{
	struct nodes afters = neighbours_of(m, before, TIER_GUESS);

	for (size_t i = 0; i < afters.list.count; i++) {
		struct node *after = afters.list.items[i];
		struct likeness facts;

		if (after->block->source != block->source ||
		    after->keys_hash == before->keys_hash ||
		    !str_equal(after->addr.name, before->addr.name))
			continue;
		facts = compare_facts_of(m, before, after, NULL);
		if (facts.agrees && facts.has_own_setting)
			return true;
	}
	return false;
}

/* Whether its siblings were proved to go, without it, to a block like `block`. */
static bool is_left_behind(struct matcher *m, struct node *before,
			   const struct block *block)
{
	const struct nodes *siblings = &before->block->members;

	(void)m;
	for (size_t i = 0; i < siblings->list.count && i < MAX_LOOKED_AT; i++) {
		const struct node *sibling = siblings->list.items[i];

		if (sibling->partner && !sibling->is_assumed)
			return sibling->partner->block->source == block->source;
	}
	return false;
}

/* Whether the pair has only its index, and `test` holds of another that had it. */
static bool index_is_shared_with(const struct pair *pair,
				 bool (*test)(struct matcher *m,
					      struct node *before,
					      const struct block *block))
{
	const struct nodes *others =
		&following_of(pair->m, pair->before)->followers;

	if (pair->facts.tells || pair->facts.has_own_setting ||
	    pair->confirmed || !pair->after->block->shows_source ||
	    !keeps_its_index(pair) || by_index(pair))
		return false;
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		struct node *other = others->list.items[i];

		if (other->block != pair->before->block && !other->partner &&
		    test(pair->m, other, pair->after->block))
			return true;
	}
	return false;
}

/* The disks beside it are not paired, but their sizes suggest that the list changed. */
static bool list_beside_has_slid(const struct pair *pair)
{
	return index_is_shared_with(pair, setting_has_slid);
}

/* The user at its index has left, so whoever has that index now is a joiner. */
static bool index_has_a_leaver(const struct pair *pair)
{
	return index_is_shared_with(pair, is_left_behind);
}

/* The servers stay where they are, so the disks beside them were resized. */
static bool list_beside_has_stayed(const struct pair *pair)
{
	const struct node *after = pair->after, *occupant = after->namesake;

	if (pair->facts.tells || pair->confirmed || !is_same_block(pair) ||
	    !after->block->lives_on || !has_inner_index(pair) ||
	    occupant == pair->before)
		return false;
	return leader_keeps_keys(pair->m, pair->before, after->block) ||
	       (occupant && leader_keeps_keys(pair->m, occupant, after->block));
}

const struct guard slide_guards[] = {
	{ NAMED(list_beside_has_slid), IN_GUESSES },
	{ NAMED(index_has_a_leaver), IN_GUESSES },
	{ NAMED(list_beside_has_stayed), IN_GUESSES },
	{ 0 },
};
