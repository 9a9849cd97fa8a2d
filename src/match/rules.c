/*
 * The table of rules, at the end, and the test for each. tfplan-match(1)
 * describes them under RULES.
 */
#include "match/rules.h"

#include "match/address.h"
#include "match/candidates.h"

static bool by_name(const struct pair *pair)
{
	return pair->values.names == NAMES_EQUAL;
}

static bool by_link(const struct pair *pair)
{
	return pair->follows_a_move;
}

/* In a list of another length, the same index may be another item. */
static bool by_module(const struct pair *pair)
{
	const struct block *was = pair->before->block, *is = pair->after->block;

	return follows_module(pair) &&
	       (!is_position(pair->before->addr.key) || !was->level_count ||
		was->levels[was->level_count - 1] < was->addr.module->depth ||
		was->members.count == is->members.count);
}

static bool by_value(const struct pair *pair)
{
	enum telling telling =
		pair->values.agrees
			? equal_values_tell(pair->m, pair->before, pair->after)
			: TELLS_NOTHING;

	return telling == TELLS_BY_LOCATOR ||
	       (telling == TELLS_BY_TEXT && !swaps_members(pair));
}

static bool has_only_deleted_users(const struct node *before)
{
	VEC_EACH_PTR (const struct link *user, before->users)
		if (!user->other->is_gone)
			return false;
	return before->users.count > 0;
}

/* No guess is made against a link, or for an object that lost all users. */
static bool may_guess(const struct pair *pair)
{
	return pair->worst > REFERS_UNLIKELY &&
	       !has_only_deleted_users(pair->before);
}

static bool is_alike(const struct pair *pair)
{
	return may_guess(pair) && pair->values.agrees && !swaps_members(pair);
}

static bool by_likely_link(const struct pair *pair)
{
	return may_guess(pair) && pair->best == REFERS_LIKELY;
}

/*
 * The pair changes keys as a leader did. Values may differ if they do so for
 * all instances of the block, as that says nothing of which is which.
 */
static bool by_index(const struct pair *pair)
{
	return may_guess(pair) && leader_of(pair) &&
	       (pair->values.agrees ||
		!differs_per_instance(pair->m, pair->before, pair->after));
}

/* Whether the plan only destroys the one, and only creates the other. */
static bool both_are_left(const struct pair *pair)
{
	return !pair->before->namesake && !pair->after->namesake;
}

static bool by_words(const struct pair *pair)
{
	return is_alike(pair) && both_are_left(pair) &&
	       keeps_indexes(pair->before, pair->after) &&
	       keeps_words(pair->m, pair->before, pair->after);
}

/* A block with several instances is renamed, and keeps all its keys. */
static bool by_same_keys(const struct pair *pair)
{
	return is_alike(pair) && !pair->before->block->lives_on &&
	       !pair->after->block->lives_on &&
	       pair->before->block->level_count &&
	       pair->before->block->members.count > 1 &&
	       keyset_hash(pair->before) == keyset_hash(pair->after);
}

/*
 * Equal settings, where they can single an object out: of three disks in one
 * block or on one server, each may have a size of its own. Not in a list that
 * keeps its length, as its items may as well have been resized.
 */
static bool by_settings(const struct pair *pair)
{
	const struct block *was = pair->before->block, *is = pair->after->block;
	bool may_have_left = was->namesake != is || !was->lives_on ||
			     was->members.count != is->members.count;

	return is_alike(pair) &&
	       (pair->firm_links ||
		(may_have_left && (was->members.count > 1 || was->lives_on) &&
		 str_equal(was->addr.name, is->addr.name)));
}

static bool by_port(const struct pair *pair)
{
	return may_guess(pair) && pair->values.agrees &&
	       equal_values_tell(pair->m, pair->before, pair->after) ==
		       TELLS_BY_PORT;
}

static bool by_key(const struct pair *pair)
{
	return is_alike(pair) && key_fits(pair->before, pair->after);
}

static bool by_equal_settings(const struct pair *pair)
{
	return both_are_left(pair) && pair->values.agrees;
}

#define GUESSED (BY_LINK | BY_ADDRESS | BY_BEING_FREE)

const struct rule rules[] = {
	{ TIER_NAMES, BY_NAME, "name", by_name },
	{ TIER_LINKS, BY_LINK, "reference", by_link },
	{ TIER_MODULES, BY_MODULE, "module", by_module },
	{ TIER_VALUES, BY_VALUE, "values", by_value },
	{ TIER_PORTS, BY_VALUE, "values", by_port },
	{ TIER_GUESSES, GUESSED, "reference", by_likely_link },
	{ TIER_GUESSES, GUESSED, "index", by_index },
	{ TIER_GUESSES, GUESSED, "block", by_words },
	{ TIER_GUESSES, GUESSED, "index", by_same_keys },
	{ TIER_GUESSES, GUESSED, "values", by_settings },
	{ TIER_KEYS, GUESSED, "key", by_key },
	{ TIER_LONERS, BY_BEING_FREE, "guess", by_equal_settings },
	{ TIER_THE_LAST, BY_BEING_FREE, "guess", both_are_left },
	{ TIER_STAYING, 0, "planned", NULL },
};

const size_t rule_count = COUNT_OF(rules);
