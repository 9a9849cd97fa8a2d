/* The doubts of rules.h that come from what its users had, and are to have. */

#include "match/contest.h"
#include "match/facts.h"
#include "match/kinship.h"
#include "match/labels.h"
#include "match/rules.h"

/* A user with more values than this, old and new, is not searched for an entry. */
#define MAX_USER_FACTS 2048

/* Its user is not yet paired, but what has that user's place is to hold another. */
static bool user_would_hold_another(const struct pair *pair)
{
	const struct links *held = &pair->before->held;

	for (size_t i = 0; in_reach(pair->m, i, held->list.count); i++) {
		const struct link *link = &held->list.items[i];
		struct nodes heirs = { 0 };

		if (is_undecided(link->other) && !link->is_by_name)
			heirs = neighbours_of(pair->m, link->other,
					      TIER_MODULE);
		for (size_t j = 0; j < heirs.list.count; j++) {
			struct node *heir = heirs.list.items[j];
			struct pair users =
				pair_weigh(pair->m, link->other, heir);

			if (heir->partner || !by_module(&users) ||
			    has_inner_index(&users) || is_vetoed(&users) ||
			    echo_of(pair->m, heir, link->place, pair->after,
				    true) != ECHO_CROSSED)
				continue;
			watch(pair->m, pair->before, heir);
			return true;
		}
	}
	return false;
}

/* The outputs of a module are not in a plan, so one that goes there looks deleted. */
static bool output_may_have_moved(const struct pair *pair)
{
	return pair->after->addr.module->depth >
		       pair->before->addr.module->depth &&
	       (words_grow(pair->before->addr.name, pair->after->addr.name) ||
		spells_out(&pair->before->addr, &pair->after->addr)) &&
	       IS_ON(outputs_go_into_modules);
}

/* Whether the list that holds it loses an entry by name, as an environment may. */
static bool list_loses_a_name(const struct link *link)
{
	const struct node *old = link->other, *user = old->partner;

	if (!link->place->name.ptr || !IS_ON(lists_drop_entries))
		return false;
	if (old->facts.count + user->facts.count > MAX_USER_FACTS)
		return true;
	for (size_t i = 0; i < old->facts.count; i++) {
		const struct place *place = old->facts.items[i].place;

		if (place->up == link->place->up && str_is(place->name, "name"))
			return !run_is_within(run_at(old, place),
					      run_at(user, place));
	}
	return false;
}

/* Whether its name is much the same, and if not quite, whether `user` may still take it. */
static bool may_have_another_entry(const struct pair *pair,
				   const struct node *user)
{
	struct str from = pair->before->addr.name, to = pair->after->addr.name;

	return (words_grow(from, to) || words_grow(to, from)) &&
	       (str_equal(from, to) || user->hides_references ||
		has_paired_user(pair->m, pair->after) ||
		!IS_ON(longer_names_need_a_user));
}

/* Its user stays, but has dropped the entry for it; and it has another name. */
static bool is_dropped_by(const struct pair *pair, const struct link *link)
{
	const struct node *user = link->other->partner;

	return user && user->change && !pair->facts.tells &&
	       (link->place->in_list ? list_loses_a_name(link)
				     : !has_value_at(user, link->place)) &&
	       !may_have_another_entry(pair, user) && IS_ON(users_drop_entries);
}

/* Its user stays, and is to have another value there that is known already. */
static bool is_replaced_by_a_value(const struct link *link)
{
	const struct node *user = link->other->partner;
	const struct fact *had = run_at(link->other, link->place).first,
			  *wanted =
				  user ? run_at(user, link->place).first : NULL;

	return had && wanted && !link->place->in_list && !link->is_listed &&
	       !wanted->holds && !str_equal(had->text, wanted->text) &&
	       IS_ON(users_take_known_values);
}

/* A password whose only user is deleted goes with it. */
bool holders_are_gone(const struct pair *pair)
{
	const struct links *held = &pair->before->held;

	bool has_user = false;

	for (size_t i = 0; i < held->list.count; i++) {
		const struct link *link = &held->list.items[i];
		const struct node *holder = link->other,
				  *user = holder->partner;

		/* What a provider computes only repeats what it was given. */
		if (user && user->change && is_told(user) &&
		    !is_configured(user, link->place))
			continue;
		if (!holder->is_gone && !is_dropped_by(pair, link) &&
		    !is_replaced_by_a_value(link))
			return false;
		has_user |= holder->change || !output_may_have_moved(pair);
	}
	return has_user;
}

/* Its users are deleted, and all that is left of it is a hub that many may hold. */
static bool orphan_shares_a_hub(const struct pair *pair)
{
	return pair->best_echo == ECHO_SOLE && !pair->facts.tells &&
	       !words_grow(pair->before->addr.name, pair->after->addr.name) &&
	       holders_are_gone(pair);
}

/* Its database is deleted, and a new one is to use what only shares a date with it. */
static bool orphan_shares_some_text(const struct pair *pair)
{
	return rests_on_text(pair) && pair->after != pair->before->namesake &&
	       pair->after->referrers.list.count && holders_are_gone(pair);
}

/* A service leaves, and its target group shares only a stock path with a joiner's. */
static bool orphan_is_exchanged(const struct pair *pair)
{
	return pair->facts.names != NAMES_EQUAL && is_exchange(pair) &&
	       holders_are_gone(pair);
}

/* The FTP passwords go with their output; those for a VPN have the same e-mail addresses. */
static bool orphan_is_renamed_outright(const struct pair *pair)
{
	return pair->facts.names != NAMES_EQUAL && !pair->confirmed &&
	       !addr_sides_with(&pair->after->addr, pair->before->addr.name,
				STR("")) &&
	       holders_are_gone(pair);
}

/* The token of "api" held listener[1], so listener[0] only has the port of "api". */
static bool user_had_a_sibling(const struct pair *pair)
{
	const struct nodes *users = &pair->after->referrers;

	for (size_t i = 0;
	     !pair->confirmed && in_reach(pair->m, i, users->list.count); i++) {
		struct node *user = users->list.items[i];
		const struct links *holds =
			user->partner ? &user->partner->holds : NULL;

		for (size_t j = 0;
		     holds && in_reach(pair->m, j, holds->list.count); j++) {
			const struct link *link = &holds->list.items[j];

			if (link->other->block == pair->before->block &&
			    !link->is_among_siblings &&
			    echo_of(pair->m, user, link->place, pair->after,
				    true) == ECHO_KEYED)
				return true;
		}
	}
	return false;
}

/* Of the block of `before`, what `user` held: that one if it did, or another, or NULL. */
static const struct node *item_held_by(struct matcher *m,
				       const struct node *user,
				       const struct node *before)
{
	const struct node *item = NULL;

	for (size_t i = 0;
	     in_reach(m, i, user->holds.list.count) && item != before; i++)
		if (user->holds.list.items[i].other->block == before->block)
			item = user->holds.list.items[i].other;
	return item;
}

/* Whether a paired object takes `user` where it held a user of a sibling, and only there. */
static bool is_taken_for_a_siblings(const struct pair *pair,
				    const struct node *user)
{
	const struct nodes *witnesses = &user->referrers;
	bool is_taken = false;

	for (size_t i = 0; in_reach(pair->m, i, witnesses->list.count); i++) {
		const struct node *witness = witnesses->list.items[i];
		const struct links *holds =
			witness->partner ? &witness->partner->holds : NULL;

		for (size_t j = 0;
		     holds && in_reach(pair->m, j, holds->list.count); j++) {
			const struct link *link = &holds->list.items[j];
			const struct node *item = item_held_by(
				pair->m, link->other, pair->before);

			pair->m->work++;
			if (!item || link->is_among_siblings ||
			    link->other->block->type != user->block->type ||
			    echo_of(pair->m, witness, link->place, user, true) <
				    ECHO_SOLE)
				continue;
			/* A plan does not show which literal index is in which entry. */
			if (item == pair->before &&
			    IS_ON(witnesses_may_fit_both))
				return false;
			is_taken |= item != pair->before;
		}
	}
	return is_taken && IS_ON(witnesses_choose_users);
}

/* Whether `user` has the settings that a sibling of one of the old users had. */
static bool has_a_siblings_settings(const struct pair *pair,
				    const struct node *user)
{
	const struct links *held = &pair->before->held;

	for (size_t i = 0; in_reach(pair->m, i, held->list.count); i++) {
		const struct node *old = held->list.items[i].other;

		if (old->block->type == user->block->type &&
		    words_grow(old->addr.name, user->addr.name) &&
		    compare_facts_of(pair->m, old, user, NULL)
			    .own_value_differs)
			return IS_ON(settings_choose_users);
	}
	return false;
}

/* disk["db"] has the size of disk[1], but its backup was by all signs that of disk[0]. */
static bool user_was_a_siblings(const struct pair *pair)
{
	const struct nodes *users = &pair->after->referrers;

	if (!rests_on_a_setting(pair))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, users->list.count); i++) {
		const struct node *user = users->list.items[i];

		/* One that is paired has spoken already, through its link. */
		if (!user->partner && (is_taken_for_a_siblings(pair, user) ||
				       has_a_siblings_settings(pair, user)))
			return true;
	}
	return false;
}

/* One user says that it slides, and another that the item in its way stays. */
static bool occupant_is_vouched_for(const struct pair *pair)
{
	struct node *occupant = pair->after->namesake;
	struct pair staying;

	if (!occupant || occupant == pair->before || occupant->partner)
		return false;
	staying = pair_weigh(pair->m, occupant, pair->after);
	return staying.is_held_by_witness && staying.best_echo == ECHO_KEYED;
}

const struct guard user_guards[] = {
	{ NAMED(user_would_hold_another), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(holders_are_gone), IN_GUESSES },
	{ NAMED(orphan_shares_a_hub), IN(TIER_LINK) },
	{ NAMED(orphan_shares_some_text), IN(TIER_VALUE) },
	{ NAMED(orphan_is_exchanged), IN(TIER_VALUE) },
	{ NAMED(orphan_is_renamed_outright), IN(TIER_VALUE) },
	{ NAMED(user_had_a_sibling), IN(TIER_VALUE) },
	{ NAMED(user_was_a_siblings), IN_GUESSES },
	{ NAMED(occupant_is_vouched_for), IN(TIER_LINK) | IN_GUESSES },
	{ 0 },
};
