/* The doubts of rules.h that another new object takes over from the old one, by who uses it. */

#include "match/kinship.h"
#include "match/rules.h"
#include "match/stock.h"

bool has_paired_user(struct matcher *m, const struct node *after)
{
	const struct nodes *users = &after->referrers;

	for (size_t i = 0; in_reach(m, i, users->list.count); i++)
		if (users->list.items[i]->partner)
			return true;
	return false;
}

/* The database's password is not the one that only a new role will use. */
static bool serves_another(const struct pair *pair)
{
	const struct links *held = &pair->before->held;
	const struct nodes *users = &pair->after->referrers;
	bool has_paired_holder = false;

	if (pair->best_echo > ECHO_SILENT || pair->facts.tells ||
	    !users->list.count)
		return false;
	for (size_t i = 0; i < held->list.count; i++)
		has_paired_holder |= held->list.items[i].other->partner != NULL;
	return has_paired_holder && !has_paired_user(pair->m, pair->after);
}

/* Whether `user` held an unpaired object of another block, whose name grows into the new one. */
static bool held_a_forerunner(const struct pair *pair, const struct node *user)
{
	const struct links *holds = &user->partner->holds;

	for (size_t i = 0; in_reach(pair->m, i, holds->list.count); i++) {
		const struct link *link = &holds->list.items[i];
		const struct node *held = link->other;

		if (!held->partner && held->block != pair->before->block &&
		    held->block->type == pair->before->block->type &&
		    words_grow(held->addr.name, pair->after->addr.name) &&
		    echo_of(pair->m, user, link->place, pair->after, true) >=
			    ECHO_SOLE)
			return true;
	}
	return false;
}

/* Nothing used key_old; the output that takes key_old_main had the list "key". */
static bool user_had_a_forerunner(const struct pair *pair)
{
	const struct nodes *users = &pair->after->referrers;

	if (pair->confirmed || pair->facts.tells ||
	    pair->before->held.list.count)
		return false;
	for (size_t i = 0; in_reach(pair->m, i, users->list.count); i++)
		if (users->list.items[i]->partner &&
		    held_a_forerunner(pair, users->list.items[i]))
			return true;
	return false;
}

/* Whether a new object takes `other`, and passes it on to the pair's witness. */
static bool is_passed_to_its_user(const struct pair *pair,
				  const struct node *other)
{
	const struct nodes *stores = &other->referrers;

	for (size_t i = 0; in_reach(pair->m, i, stores->list.count); i++) {
		const struct node *store = stores->list.items[i];

		for (size_t j = 0;
		     !store->namesake &&
		     in_reach(pair->m, j, store->referrers.list.count);
		     j++)
			if (store->referrers.list.items[j] ==
			    pair->like->partner)
				return !store->partner &&
				       IS_ON(stores_hide_rivals);
	}
	return false;
}

/* Whether all that is to use it is new, as a file is that a data source reads back. */
static bool has_only_new_users(struct matcher *m, const struct node *after)
{
	const struct nodes *users = &after->referrers;

	for (size_t i = 0; in_reach(m, i, users->list.count); i++)
		if (users->list.items[i]->partner ||
		    users->list.items[i]->block->type->undecided)
			return false;
	return !users->list.count || IS_ON(data_sources_hide_stores);
}

/* Whether the pair keeps its name, with which that of `other` has no stem in common. */
static bool is_named_apart(const struct pair *pair, const struct node *other)
{
	struct str name = pair->before->addr.name;

	return words_grow(name, pair->after->addr.name) &&
	       !words_grow(name, other->addr.name) &&
	       !words_grow(other->addr.name, name) &&
	       IS_ON(strangers_are_no_heirs);
}

/* Whether `other` is labelled as if it were what the old object became. */
static bool looks_like_heir(const struct pair *pair, struct node *other)
{
	const struct node *before = pair->before, *after = pair->after;

	if (labels_echo(pair->m, before, other))
		return !labels_echo(pair->m, before, after) &&
		       !is_named_apart(pair, other) &&
		       !(spells_out(&before->addr, &after->addr) &&
			 IS_ON(spellings_echo)) &&
		       !(keeps_its_index(pair) && IS_ON(positions_echo));
	/* Some user may choose between the target and what a local hides. */
	if (pair->is_held_by_witness && pair->has_user_behind_a_local &&
	    has_only_new_users(pair->m, other) &&
	    (other->block != after->block || IS_ON(locals_hide_siblings)) &&
	    !other->namesake && IS_ON(locals_hide_rivals))
		return true;
	if (pair->is_held_by_witness && !other->namesake &&
	    !addr_sides_with(&after->addr, before->addr.name, STR("")) &&
	    is_passed_to_its_user(pair, other))
		return true;
	return !other->referrers.list.count &&
	       !str_equal(before->addr.name, after->addr.name) &&
	       is_piece(before->addr.name, other->addr.name) &&
	       !pair_weigh(pair->m, pair->before, other).holds_another;
}

/*
 * If "signing" gives way to "signing_v1" and "signing_v2", or key_a to key["a"]
 * and key["b"], a user that now takes the second may be rotating.
 */
static bool may_be_a_rotation(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);

	if (pair->best_echo != ECHO_SOLE || pair->facts.tells)
		return false;
	for (size_t i = 0; in_reach(pair->m, i, others->list.count); i++) {
		struct node *other = others->list.items[i];

		if (other != pair->after && looks_like_heir(pair, other) &&
		    (looks_alike(pair, other) ||
		     str_equal(other->addr.name, pair->before->addr.name)))
			return true;
	}
	return false;
}

/* Its user is old, or may yet be found to be. */
static bool serves_an_old_provisioner(struct matcher *m,
				      const struct node *after)
{
	const struct nodes *users = &after->block->provisioned;

	for (size_t i = 0; in_reach(m, i, users->list.count); i++)
		if (users->list.items[i]->partner ||
		    users->list.items[i]->block->type->undecided)
			return IS_ON(provisioners_are_users);
	return false;
}

/* Whether an old object is to use `after`, and held nothing of its type before. */
static bool has_blind_user(struct matcher *m, const struct node *after)
{
	const struct nodes *users = &after->referrers;

	for (size_t i = 0; in_reach(m, i, users->list.count); i++) {
		const struct node *old = users->list.items[i]->partner;
		bool held_one = false;

		for (size_t j = 0; old && in_reach(m, j, old->holds.list.count);
		     j++)
			held_one |=
				old->holds.list.items[j].other->block->type ==
				after->block->type;
		if (old && !held_one)
			return true;
	}
	return serves_an_old_provisioner(m, after);
}

/* Whether an old object is to use `other`, which is of another block. */
static bool is_another_in_use(const struct pair *pair, struct node *other)
{
	return other->block != pair->after->block &&
	       (has_paired_user(pair->m, other) ||
		has_blind_user(pair->m, other));
}

static bool another_block_is_in_use(const struct pair *pair)
{
	return some_free(pair, is_another_in_use);
}

/*
 * A user may hold only a hash of it, which is no link. If just new objects use
 * the target, and an old one uses a look-alike or a namesake, that is as likely.
 */
static bool lookalike_is_in_use(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);

	if (pair->best_echo > ECHO_SILENT || pair->facts.tells ||
	    !pair->after->referrers.list.count ||
	    has_paired_user(pair->m, pair->after) ||
	    !once_for_blocks(pair, another_block_is_in_use))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, others->list.count); i++) {
		const struct node *other = others->list.items[i];

		if (other->block == pair->after->block)
			continue;
		if (has_paired_user(pair->m, other) &&
		    (looks_alike(pair, other) ||
		     words_grow(pair->before->addr.name, other->addr.name)))
			return true;
		if (!other->namesake && has_blind_user(pair->m, other) &&
		    IS_ON(blind_users_have_heirs))
			return true;
	}
	return false;
}

/* A plan shows which block a provisioner uses, and that has a spare member. */
static bool sibling_may_serve_a_provisioner(const struct pair *pair)
{
	const struct block *block = pair->after->block;

	return !pair->confirmed && !pair->facts.tells &&
	       pair->before->block->members.list.count == 1 &&
	       block->undecided > block->type->undecided &&
	       serves_an_old_provisioner(pair->m, pair->after);
}

/* Whether a new user of `other` may be what an unpaired user of `before` became. */
static bool may_serve_a_lost_user(struct matcher *m, const struct node *before,
				  const struct node *other)
{
	const struct links *held = &before->held;
	const struct nodes *users = &other->referrers;

	for (size_t i = 0; in_reach(m, i, held->list.count); i++) {
		const struct node *old = held->list.items[i].other;

		for (size_t j = 0;
		     !old->partner && in_reach(m, j, users->list.count); j++)
			if (!users->list.items[j]->partner &&
			    users->list.items[j]->block->type ==
				    old->block->type)
				return IS_ON(lost_users_have_heirs);
	}
	return false;
}

/* One password gives way to two; a user that is unpaired or had only its hash may keep it. */
static bool is_shared_no_longer(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);
	size_t spare = 0;
	bool is_wanted = false;

	if (pair->best_echo != ECHO_SOLE || !pair->is_held_by_witness ||
	    pair->facts.tells ||
	    words_grow(pair->before->addr.name, pair->after->addr.name))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, others->list.count); i++) {
		const struct node *other = others->list.items[i];

		if (other == pair->after || other->namesake ||
		    !looks_alike(pair, other))
			continue;
		spare++;
		is_wanted |=
			has_blind_user(pair->m, other) ||
			may_serve_a_lost_user(pair->m, pair->before, other);
	}
	return is_wanted && spare >= pair->after->block->type->undecided;
}

/* Whether a sibling of its witness held it too, and may take what a local hides instead. */
static bool some_user_is_not_served(const struct pair *pair)
{
	const struct links *held = &pair->before->held;

	for (size_t i = 0; in_reach(pair->m, i, held->list.count); i++) {
		const struct link *link = &held->list.items[i];
		const struct node *user = link->other->partner;

		if (user && link->other != pair->like &&
		    user->hides_references &&
		    user->block == pair->like->partner->block &&
		    is_unknown_at(user, link->place) &&
		    echo_of(pair->m, user, link->place, pair->after, true) <=
			    ECHO_SILENT)
			return true;
	}
	return false;
}

/* Two tenants shared it. One takes key["bolt"] now, and the other falls back to key["default"]. */
static bool default_may_be_its_heir(const struct pair *pair)
{
	const struct nodes *members = &pair->after->block->members;

	if (!pair->is_held_by_witness || pair->facts.tells ||
	    pair->before->held.list.count < 2 || !some_user_is_not_served(pair))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, members->list.count); i++) {
		const struct node *other = members->list.items[i];

		if (other != pair->after && !other->partner &&
		    !other->referrers.list.count && looks_alike(pair, other))
			return true;
	}
	return false;
}

/* One database becomes module.prod and module.dev; a file or an output may name either. */
static bool user_picks_a_copy(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);
	const struct node *after = pair->after;
	size_t copies = 0;

	if (pair->best_echo != ECHO_SOLE || pair->facts.tells)
		return false;
	if (pair->has_whole_link &&
	    (pair->confirmed > 1 || pair->like->change ||
	     !IS_ON(outputs_pick_copies)))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, others->list.count); i++) {
		const struct node *other = others->list.items[i];

		copies += other->scope != after->scope && !other->namesake &&
			  str_equal(other->addr.name, after->addr.name) &&
			  looks_alike(pair, other);
	}
	return copies >= after->block->type->undecided;
}

/* A file had it in DATABASE_URL=, and module.database is to have a longer password. */
static bool caption_fits_another(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);
	const struct node *before = pair->before;

	if (!before->caption.len || pair->facts.tells ||
	    pair->facts.names == NAMES_EQUAL || pair->best_echo > ECHO_SOLE ||
	    addr_sides_with(&pair->after->addr, before->caption,
			    before->addr.name))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, others->list.count); i++) {
		const struct node *other = others->list.items[i];

		if (!other->namesake &&
		    addr_sides_with(&other->addr, before->caption,
				    before->addr.name) &&
		    !compare_facts_of(pair->m, before, other, NULL)
			     .identity_differs)
			return true;
	}
	return false;
}

const struct guard heir_guards[] = {
	{ NAMED(serves_another), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(user_had_a_forerunner), IN_GUESSES },
	{ NAMED(may_be_a_rotation), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(lookalike_is_in_use), IN_GUESSES },
	{ NAMED(sibling_may_serve_a_provisioner), IN_GUESSES },
	{ NAMED(is_shared_no_longer), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(default_may_be_its_heir), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(user_picks_a_copy), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(caption_fits_another), IN(TIER_LINK) | IN_GUESSES },
	{ 0 },
};
