/*
 * The doubts. A pair to which none applies is sure; any other is only assumed.
 * tfplan-match(1) explains each under DOUBTS. Serves steps.h.
 */
#include "match/steps.h"

#include "match/address.h"
#include "match/rules.h"

/*
 * Whether the pair shares a name that is really its own. An entry of a map that
 * repeats a name from another block may be that other object's.
 */
static bool has_own_name(const struct pair *pair)
{
	return is_named(pair->values) && !pair->before->may_borrow_name;
}

/*
 * Whether the object is identified without its address: by a name of its own,
 * or by referring by key to an object whose pair is sure.
 */
static bool is_anchored(const struct pair *pair)
{
	return has_own_name(pair) || pair->has_sure_key;
}

static bool is_in_a_partial_plan(const struct pair *pair)
{
	return pair->m->plan->is_partial;
}

static bool is_forgotten(const struct pair *pair)
{
	return pair->before->change->action == ACTION_FORGET;
}

static bool is_guessed(const struct pair *pair)
{
	return is_a_guess(pair->before->rule);
}

static bool follows_an_assumed_pair(const struct pair *pair)
{
	enum tier tier = pair->before->rule->tier;

	return (tier == TIER_LINKS && !pair->has_sure_link) ||
	       (tier == TIER_MODULES && !pair->scope->has_sure_pair);
}

static bool has_a_close_rival(const struct pair *pair)
{
	return pair->before->has_close_rival && !follows_module(pair);
}

static bool has_other_values(const struct pair *pair)
{
	return !pair->values.is_exact;
}

static bool may_refer_elsewhere(const struct pair *pair)
{
	return pair->worst < REFERS_UNKNOWN ||
	       (pair->has_hidden_target && !has_own_name(pair));
}

static bool has_another_key(const struct pair *pair)
{
	return changes_key(pair->m, pair->before, pair->after);
}

static bool holds_a_changed_one(const struct node *before)
{
	VEC_EACH_PTR (const struct link *link, before->holds)
		if (link->other->is_changed)
			return true;
	return false;
}

/*
 * For an anchored object, only what it holds and the module that it leaves
 * count, unless it leaves a list of modules. For any other, all near it do.
 */
static bool is_beside_a_change(const struct pair *pair)
{
	struct node *before = pair->before;
	bool module_moves =
		!module_equal(before->addr.module, pair->after->addr.module);

	if (!is_anchored(pair) ||
	    (module_moves && has_a_position(before->addr.module)))
		return is_near_a_change(before);
	return holds_a_changed_one(before) ||
	       (module_moves && before->scope->loses_an_object);
}

/*
 * Whether a link joins the node to another key of a block with the same keys,
 * as in a ring where node[0] refers to node[1].
 */
static bool has_link_across(const struct node *node, const struct links *links)
{
	VEC_EACH_PTR (const struct link *link, *links) {
		const struct node *other = link->other;

		if (other->block->level_count &&
		    other->block->key_set == node->block->key_set &&
		    other->keys_hash != node->keys_hash)
			return true;
	}
	return false;
}

static bool is_tied_to_another_index(const struct pair *pair)
{
	const struct node *before = pair->before;

	return !is_anchored(pair) && (has_link_across(before, &before->holds) ||
				      has_link_across(before, &before->users));
}

/*
 * A password with a new address may be meant to be made afresh. Its values are
 * only settings, so they cannot tell.
 */
static bool may_be_rotated(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;

	return is_generated(before, after, pair->values) &&
	       (before->rule->tier == TIER_VALUES ||
		!keeps_name(pair->m, before, after) ||
		!keeps_words(pair->m, before, after) ||
		(before->rule->tier == TIER_MODULES &&
		 !keeps_indexes(before, after)));
}

static bool loses_a_word(const struct pair *pair)
{
	return !is_anchored(pair) &&
	       !keeps_words(pair->m, pair->before, pair->after);
}

/* tfplan-match(1) has the same sentences. */
static const struct {
	bool (*applies)(const struct pair *pair);
	const char *sentence;
} doubts[] = {
	{ is_in_a_partial_plan, "The plan leaves objects out." },
	{ is_forgotten, "The plan forgets the old object." },
	{ is_guessed, "Only a guess speaks for it." },
	{ follows_an_assumed_pair, DOUBT_OF_A_FOLLOWER },
	{ has_a_close_rival, "Another object fits nearly as well." },
	{ has_other_values, "A known value differs." },
	{ may_refer_elsewhere, "One of its references may lead elsewhere." },
	{ has_another_key, "Its key becomes another word." },
	{ is_beside_a_change, "Something near it is added, lost or changed." },
	{ is_tied_to_another_index,
	  "It is tied to another index than its own." },
	{ may_be_rotated,
	  "A generated value may have been replaced, and not moved." },
	{ loses_a_word, "Its address loses a word." },
};

/* Mark what is unpaired, differs or has unknown links; then form groups. */
static void find_changes(struct matcher *m)
{
	VEC_EACH (struct node *before, m->objects[BEFORE]) {
		before->is_changed =
			!before->partner || before->is_unsure ||
			!compare(m, before, before->partner, NULL).is_exact;
		before->scope->loses_an_object |=
			!before->partner && before->scope->parent;
	}
	VEC_EACH (struct node *after, m->objects[AFTER])
		after->is_changed = !after->partner || after->is_unsure ||
				    after->partner->is_changed;
	groups_find(m);
}

void certify(struct matcher *m)
{
	find_changes(m);
	/*
	 * In the order of pairing, so that only what came before a pair can
	 * vouch for it.
	 */
	VEC_EACH (struct node *before, m->pairs) {
		struct pair pair;

		if (before->rule) {
			arena_reset(&m->scratch);
			pair = pair_weigh(m, before, before->partner);
			for (size_t i = 0;
			     !before->doubt && i < COUNT_OF(doubts); i++)
				if (doubts[i].applies(&pair))
					before->doubt = doubts[i].sentence;
			before->is_sure = !before->doubt;
			before->follows_module = follows_module(&pair);
		}
		for (struct scope *scope = before->scope; scope;
		     scope = scope->parent)
			scope->has_sure_pair |= before->is_sure;
	}
}
