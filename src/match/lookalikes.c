#include "match/lookalikes.h"

#include "match/buckets.h"
#include "match/kinship.h"
#include "match/stock.h"

/* Of the new objects that a split list may have become. */
#define MAX_PARTS 64

/* The look-alikes of a pair: those of its blocks, or those with the same links. */
static bool is_lookalike(const struct pair *pair, const struct pair *other)
{
	if (pair->confirmed)
		return other->confirmed && !is_vetoed(other);
	return other->before->block == pair->before->block &&
	       other->after->block == pair->after->block;
}

/* How many look-alikes on the other side agree with `node`, up to 2. */
static size_t count_equals(const struct pair *pair, struct node *node,
			   enum tier tier)
{
	struct nodes others = neighbours_of(pair->m, node, tier);
	size_t count = 0;

	for (size_t i = 0; i < others.list.count && count < 2; i++) {
		struct node *other = others.list.items[i];
		struct pair weighed =
			node->side == BEFORE ? pair_weigh(pair->m, node, other)
					     : pair_weigh(pair->m, other, node);

		count += weighed.facts.agrees && is_lookalike(pair, &weighed);
	}
	return count;
}

/* Its block is only keyed anew, or has gained or lost members. */
static bool is_one_list(const struct pair *pair)
{
	struct str from = pair->before->addr.name, to = pair->after->addr.name;

	/* A lone disk_a is one part of a split, and not the list. */
	bool is_a_list = pair->after->block->members.list.count > 1 ||
			 (pair->after->may_slide && IS_ON(one_item_is_a_list));

	return !pair->confirmed && pair->facts.has_own_setting &&
	       (is_a_list ? words_grow(from, to) : str_equal(from, to)) &&
	       IS_ON(one_equal_is_enough);
}

/* In a list that keeps its length, the items may as well trade their sizes. */
static bool changes_length(const struct pair *pair)
{
	return is_same_block(pair) && has_inner_index(pair) &&
	       pair->facts.has_own_setting &&
	       pair->before->block->members.list.count !=
		       pair->after->block->members.list.count &&
	       IS_ON(settings_slide);
}

/* One side may have more, but none may have two equals. */
static bool match_one_to_one(const struct pair *pair,
			     const struct nodes sides[2], enum tier tier)
{
	size_t matched = 0, unmatched[2] = { 0 };

	for (enum side side = BEFORE; side <= AFTER; side++) {
		for (size_t i = 0; i < sides[side].list.count; i++) {
			struct node *node = sides[side].list.items[i];
			struct pair weighed =
				side == BEFORE
					? pair_weigh(pair->m, node, pair->after)
					: pair_weigh(pair->m, pair->before,
						     node);
			size_t equals;

			if (!is_undecided(node) ||
			    !is_lookalike(pair, &weighed))
				continue;
			equals = count_equals(pair, node, tier);
			if (equals > 1)
				return false;
			matched += equals && side == BEFORE;
			unmatched[side] += !equals;
		}
	}
	if (unmatched[BEFORE] && unmatched[AFTER])
		return false;
	return matched > 1 || (!unmatched[BEFORE] && !unmatched[AFTER]) ||
	       (matched && is_one_list(pair));
}

bool lookalikes_match_up(const struct pair *pair)
{
	struct matcher *m = pair->m;
	struct node *before = pair->before, *after = pair->after;
	enum tier tier = pair->confirmed ? TIER_LINK : TIER_GUESS;
	struct nodes sides[] = { before->block->members,
				 after->block->members };
	struct verdict *verdict;
	uint64_t sign;

	if (pair->confirmed) {
		sides[BEFORE] = neighbours_of(m, after, tier);
		sides[AFTER] = neighbours_of(m, before, tier);
	} else if (before->block->lives_on || after->block->lives_on) {
		if (!changes_length(pair))
			return false;
	} else if (sides[BEFORE].list.count < 2 && !is_one_list(pair)) {
		return false;
	}
	if (!sides[BEFORE].list.count || !sides[AFTER].list.count)
		return false;
	sign = hash_with(hash_with(hash_with(tier, sides[BEFORE].list.items[0]),
				   sides[AFTER].list.items[0]),
			 pair->confirmed ? pair->like : NULL);
	verdict = MAP_ENSURE(&m->answers, BYTES_OF(sign), struct verdict);
	if (verdict->round != m->round)
		*verdict =
			(struct verdict){ m->round,
					  match_one_to_one(pair, sides, tier) };
	return verdict->holds;
}

bool fills_every_part(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	const struct nodes *stock = stock_beside(after);

	if (before->block->proposed < 2 ||
	    after->block->members.list.count > 1 ||
	    stock->list.count > MAX_PARTS)
		return false;
	for (size_t i = 0; i < stock->list.count; i++) {
		const struct node *part = stock->list.items[i];

		if (part->proposed_in != after->proposed_in &&
		    is_named_after(&before->addr, &part->addr))
			return !IS_ON(no_part_is_left_over);
	}
	return IS_ON(split_lists_may_shrink);
}
