/* The doubts of rules.h that come from the dependencies which the state records. */

#include "match/dependants.h"
#include "match/rules.h"

/* Whether something that depended on the old object may be a user of the new one. */
static bool dependant_may_follow(const struct pair *pair)
{
	const struct block *block = pair->before->block;
	const struct nodes *users = &pair->after->referrers;

	for (size_t i = 0; in_reach(pair->m, i, block->dependants.count); i++)
		if (block->dependants.items[i]->undecided)
			return true;
	for (size_t i = 0; in_reach(pair->m, i, users->list.count); i++) {
		const struct node *old = users->list.items[i]->partner;

		if (old && depended_on(pair->m, old->block, block))
			return true;
	}
	return false;
}

static bool dependants_are_gone(struct matcher *m, const struct block *used)
{
	for (size_t i = 0; in_reach(m, i, used->dependants.count); i++) {
		const struct nodes *users = &used->dependants.items[i]->members;

		for (size_t j = 0; in_reach(m, j, users->list.count); j++)
			if (!users->list.items[j]->is_gone)
				return false;
	}
	return true;
}

/* The backups do without their random minute, and new jobs get a random offset. */
static bool dependants_stay_behind(const struct pair *pair)
{
	struct str from = pair->before->addr.name, to = pair->after->addr.name;
	const struct block *block = pair->before->block;

	if (!block->dependants.count || !pair->after->referrers.list.count ||
	    pair->confirmed || pair->facts.tells == TELLS_BY_LOCATOR ||
	    pair->facts.names == NAMES_EQUAL ||
	    pair->after == pair->before->namesake)
		return false;
	if (words_grow(from, to) || words_grow(to, from))
		return dependants_are_gone(pair->m, block) &&
		       IS_ON(names_outlive_no_dependants);
	return !dependant_may_follow(pair);
}

/* Whether `user` is to take a sibling of `after`, and not that one. */
static bool takes_only_a_sibling(struct matcher *m, const struct node *user,
				 const struct node *after)
{
	bool takes_one = false;

	for (size_t i = 0; in_reach(m, i, user->targets.list.count); i++) {
		if (user->targets.list.items[i] == after)
			return false;
		takes_one |= user->targets.list.items[i]->block == after->block;
	}
	return takes_one;
}

/* The one server that depended on it is to be ["shop"], and takes that password. */
static bool dependant_takes_a_sibling(const struct pair *pair)
{
	const struct block *block = pair->before->block;

	if (pair->confirmed || pair->facts.tells ||
	    block->members.list.count > 1)
		return false;
	for (size_t i = 0; in_reach(pair->m, i, block->dependants.count); i++) {
		const struct nodes *users =
			&block->dependants.items[i]->members;

		if (users->list.count == 1 && users->list.items[0]->partner &&
		    takes_only_a_sibling(pair->m, users->list.items[0]->partner,
					 pair->after))
			return true;
	}
	return false;
}

/*
 * Whether `user` depended on an undecided look-alike, and not on it. One of another
 * name counts only if its own dependants go elsewhere.
 */
static bool depended_on_a_lookalike(const struct pair *pair,
				    const struct block *user)
{
	const struct block *block = pair->before->block;
	bool is_abandoned;

	if (depended_on(pair->m, user, block))
		return false;
	is_abandoned = block->dependants.count && !dependant_may_follow(pair) &&
		       IS_ON(dependants_trade_names);
	for (size_t i = 0; in_reach(pair->m, i, user->dependencies.count);
	     i++) {
		const struct block *used = user->dependencies.items[i];

		if (used->type == block->type && used->undecided &&
		    (str_equal(used->addr.name, block->addr.name) ||
		     is_abandoned) &&
		    is_alike(compare_facts_of(pair->m,
					      used->members.list.items[0],
					      pair->after, NULL)))
			return true;
	}
	return false;
}

/* Two modules merge, and the file that is to take the key depended on the other's. */
static bool user_depended_on_another(const struct pair *pair)
{
	const struct nodes *users = &pair->after->referrers;

	if (pair->confirmed || pair->facts.tells)
		return false;
	for (size_t i = 0; in_reach(pair->m, i, users->list.count); i++)
		if (users->list.items[i]->partner &&
		    depended_on_a_lookalike(
			    pair, users->list.items[i]->partner->block))
			return true;
	return false;
}

const struct guard reliance_guards[] = {
	{ NAMED(dependants_stay_behind), IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(dependant_takes_a_sibling), IN_GUESSES },
	{ NAMED(user_depended_on_another), IN(TIER_MODULE) | IN_GUESSES },
	{ 0 },
};
