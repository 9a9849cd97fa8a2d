/* The doubts of rules.h that look for another object, which no rule put forward. */

#include "match/contest.h"
#include "match/kinship.h"
#include "match/labels.h"
#include "match/rules.h"
#include "match/stock.h"

bool has_paired_user(const struct node *after)
{
	const struct nodes *users = &after->referrers;

	for (size_t i = 0; i < users->list.count && i < MAX_LOOKED_AT; i++)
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
	return has_paired_holder && !has_paired_user(pair->after);
}

/* Whether the key of `a` is a label of `b`, or a piece of its name. */
static bool key_recurs(struct matcher *m, const struct node *a,
		       const struct node *b)
{
	struct key key = a->addr.key;

	return key.kind == KEY_STRING &&
	       (is_piece(key.text, b->addr.name) ||
		key_equal(key, b->addr.key) ||
		(has_label(m, b, words_hash(key.text)) &&
		 IS_ON(modules_have_labels)));
}

/* Blocks without keys may be labelled by name, as route_b and rt_b are. */
static bool suffix_recurs(const struct node *a, const struct node *b)
{
	return lone_suffix(a) && lone_suffix(a) == lone_suffix(b) &&
	       IS_ON(suffixes_are_labels);
}

static bool labels_echo(struct matcher *m, const struct node *a,
			const struct node *b)
{
	return key_recurs(m, a, b) || key_recurs(m, b, a) ||
	       suffix_recurs(a, b);
}

/* Whether nothing in their values tells the old object from `other`. */
static bool looks_alike(const struct pair *pair, const struct node *other)
{
	return is_alike(compare_facts_of(pair->m, pair->before, other, NULL));
}

/* Whether a new object takes `other`, and passes it on to the pair's witness. */
static bool is_passed_to_its_user(const struct pair *pair,
				  const struct node *other)
{
	const struct nodes *stores = &other->referrers;
	size_t looked_at = 0;

	for (size_t i = 0; i < stores->list.count && i < MAX_LOOKED_AT; i++) {
		const struct node *store = stores->list.items[i];

		for (size_t j = 0;
		     !store->namesake && j < store->referrers.list.count &&
		     looked_at++ < MAX_LOOKED_AT;
		     j++)
			if (store->referrers.list.items[j] ==
			    pair->like->partner)
				return !store->partner &&
				       IS_ON(stores_hide_rivals);
	}
	return false;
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
	    !other->referrers.list.count &&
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
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		struct node *other = others->list.items[i];

		if (other != pair->after && looks_like_heir(pair, other) &&
		    (looks_alike(pair, other) ||
		     str_equal(other->addr.name, pair->before->addr.name)))
			return true;
	}
	return false;
}

/* Its user is old, or may yet be found to be. */
static bool serves_an_old_provisioner(const struct node *after)
{
	const struct nodes *users = &after->block->provisioned;

	for (size_t i = 0; i < users->list.count && i < MAX_LOOKED_AT; i++)
		if (users->list.items[i]->partner ||
		    users->list.items[i]->block->type->undecided)
			return IS_ON(provisioners_are_users);
	return false;
}

/* Whether an old object is to use `after`, and held nothing of its type before. */
static bool has_blind_user(const struct node *after)
{
	const struct nodes *users = &after->referrers;

	for (size_t i = 0; i < users->list.count && i < MAX_LOOKED_AT; i++) {
		const struct node *old = users->list.items[i]->partner;
		bool held_one = false;

		for (size_t j = 0;
		     old && j < old->holds.list.count && j < MAX_LOOKED_AT; j++)
			held_one |=
				old->holds.list.items[j].other->block->type ==
				after->block->type;
		if (old && !held_one)
			return true;
	}
	return serves_an_old_provisioner(after);
}

/*
 * A user may hold only a hash of it, which is no link. If just new objects use
 * the target, and an old one uses a look-alike or a namesake, that is as likely.
 */
static bool lookalike_is_in_use(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);

	if (pair->best_echo > ECHO_SILENT || pair->facts.tells ||
	    !pair->after->referrers.list.count || has_paired_user(pair->after))
		return false;
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		const struct node *other = others->list.items[i];

		if (other->block == pair->after->block)
			continue;
		if (has_paired_user(other) &&
		    (looks_alike(pair, other) ||
		     words_grow(pair->before->addr.name, other->addr.name)))
			return true;
		if (!other->namesake && has_blind_user(other) &&
		    IS_ON(blind_users_have_heirs))
			return true;
	}
	return false;
}

/* Whether a new user of `other` may be what an unpaired user of `before` became. */
static bool may_serve_a_lost_user(const struct node *before,
				  const struct node *other)
{
	const struct links *held = &before->held;
	const struct nodes *users = &other->referrers;
	size_t looked_at = 0;

	for (size_t i = 0; i < held->list.count && i < MAX_LOOKED_AT; i++) {
		const struct node *old = held->list.items[i].other;

		for (size_t j = 0; !old->partner && j < users->list.count &&
				   looked_at++ < MAX_LOOKED_AT;
		     j++)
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
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		const struct node *other = others->list.items[i];

		if (other == pair->after || other->namesake ||
		    !looks_alike(pair, other))
			continue;
		spare++;
		is_wanted |= has_blind_user(other) ||
			     may_serve_a_lost_user(pair->before, other);
	}
	return is_wanted && spare >= pair->after->block->type->undecided;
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
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		const struct node *other = others->list.items[i];

		copies += other->scope != after->scope && !other->namesake &&
			  str_equal(other->addr.name, after->addr.name) &&
			  looks_alike(pair, other);
	}
	return copies >= after->block->type->undecided;
}

/*
 * Where a password called "this" goes into modules and one more is added there,
 * either may be the one that is called "this" now.
 */
static bool lookalike_is_spare(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);
	const struct node *after = pair->after;
	size_t spare = 0;

	if (pair->best_echo > ECHO_SILENT || pair->facts.tells ||
	    pair->before->block->members.list.count > 1 || by_index(pair))
		return false;
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		const struct node *other = others->list.items[i];

		spare += other->block != after->block && !other->namesake &&
			 other->scope->parent && looks_alike(pair, other);
	}
	return after->scope != pair->before->scope->namesake &&
	       after->scope->parent && spare >= after->block->type->undecided;
}

static bool is_named_for_another(const struct pair *pair,
				 const struct node *after)
{
	struct nodes olds = neighbours_of(pair->m, after, TIER_LAST_RESORT);

	for (size_t i = 0; i < olds.list.count; i++) {
		const struct node *old = olds.list.items[i];

		if (old != pair->before && is_undecided(old) &&
		    (old->block != pair->before->block ||
		     labels_echo(pair->m, old, after)) &&
		    (words_grow(old->addr.name, after->addr.name) ||
		     spells_out(&old->addr, &after->addr)))
			return true;
	}
	return false;
}

/* disk[0] beside disk_a and disk_b is a list, whose sizes tell its items apart. */
static bool is_written_out(const struct pair *pair, const struct node *other)
{
	const struct node *before = pair->before;

	return is_position(before->addr.key) && pair->facts.agrees &&
	       other->addr.key.kind == KEY_NONE &&
	       str_starts(other->addr.name, before->addr.name) &&
	       str_starts(pair->after->addr.name, before->addr.name) &&
	       !str_equal(pair->after->addr.name, before->addr.name) &&
	       IS_ON(lists_of_one_are_written_out);
}

/* "disk" may be "data_disk" now, though that has another size. */
static bool lengthens_its_name(const struct pair *pair,
			       const struct node *other)
{
	struct str name = pair->before->addr.name;

	return !str_equal(name, other->addr.name) &&
	       !is_written_out(pair, other) &&
	       words_grow(name, other->addr.name) &&
	       IS_ON(heirs_may_be_resized);
}

/* Its user takes both, and under ignore_changes the state may have an old length. */
static bool is_resized_for_its_user(const struct pair *pair,
				    const struct pair *rival)
{
	return rival->is_held_by_witness && !rival->facts.identity_differs &&
	       !str_equal(pair->before->addr.name, pair->after->addr.name) &&
	       IS_ON(users_take_resized_heirs);
}

/* "password" may be "app_secret" now, and "password_admin" the one that is new. */
static bool lookalike_is_unexplained(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);

	if (pair->facts.tells || pair->facts.has_own_setting)
		return false;
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		struct node *other = others->list.items[i];
		struct pair rival;

		if (other->block == pair->after->block || other->namesake)
			continue;
		rival = pair_weigh(pair->m, pair->before, other);
		if ((rival.facts.agrees || lengthens_its_name(pair, other) ||
		     is_resized_for_its_user(pair, &rival)) &&
		    !is_vetoed(&rival) && rival.confirmed >= pair->confirmed &&
		    !is_named_for_another(pair, other))
			return true;
	}
	return others->list.count > MAX_LOOKED_AT;
}

/* Its user takes a module's fallback or a password passed in; an index cannot choose. */
static bool user_has_a_choice(const struct pair *pair)
{
	return pair->is_held_by_witness && pair->best_echo == ECHO_SOLE &&
	       !words_grow(pair->before->addr.name, pair->after->addr.name) &&
	       lookalike_is_unexplained(pair);
}

/* "password" and "root_password" may have become "user_password" and "password". */
static bool plain_name_may_shift(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);
	const struct node *after = pair->after;

	if (pair->best_echo > ECHO_SOLE || pair->has_whole_link ||
	    pair->facts.tells || after == pair->before->namesake ||
	    after->block->type->undecided < 2 ||
	    !str_equal(pair->before->addr.name, after->addr.name))
		return false;
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		const struct node *other = others->list.items[i];

		if (other->scope == after->scope && !other->namesake &&
		    lengthens_its_name(pair, other) &&
		    looks_alike(pair, other) &&
		    !is_named_for_another(pair, other))
			return true;
	}
	return false;
}

static bool has_own_predecessor(struct matcher *m, struct node *after)
{
	struct nodes olds = neighbours_of(m, after, TIER_MODULE);

	for (size_t i = 0; i < olds.list.count; i++) {
		struct pair pair = pair_weigh(m, olds.list.items[i], after);

		if (by_module(&pair))
			return true;
	}
	return false;
}

/* Whether `other` looks like the old object, and no paired module explains it. */
static bool is_newcomer_like(const struct pair *pair, struct node *other)
{
	return other->block->type == pair->after->block->type &&
	       other->block != pair->after->block && !other->partner &&
	       !other->namesake && looks_alike(pair, other) &&
	       !has_own_predecessor(pair->m, other);
}

bool lookalike_is_new(const struct pair *pair)
{
	const struct nodes *places[] = { &pair->after->scope->inside,
					 stock_beside(pair->after) };

	for (size_t i = 0; i < COUNT_OF(places); i++)
		for (size_t j = 0;
		     j < places[i]->list.count && j < MAX_LOOKED_AT; j++)
			if (is_newcomer_like(pair, places[i]->list.items[j]))
				return true;
	return false;
}

static bool has_spare_lookalike(const struct pair *pair,
				const struct scope *scope)
{
	for (size_t i = 0; i < scope->inside.list.count && i < MAX_LOOKED_AT;
	     i++)
		if (is_newcomer_like(pair, scope->inside.list.items[i]) &&
		    !is_named_for_another(pair, scope->inside.list.items[i]))
			return true;
	return false;
}

/* A module is split, and the part that takes its database has a new password too. */
static bool other_part_may_have_it(const struct pair *pair)
{
	const struct scope *scope = pair->before->scope, *seen = NULL;

	if (!scope->is_disputed || pair->facts.tells || pair->confirmed ||
	    pair->facts.has_own_setting)
		return false;
	for (size_t i = 0; i < scope->inside.list.count && i < MAX_LOOKED_AT;
	     i++) {
		const struct node *partner =
			scope->inside.list.items[i]->partner;

		if (!partner || partner->scope == seen ||
		    !partner->scope->parent ||
		    modules_nest(partner->addr.module,
				 pair->after->addr.module))
			continue;
		seen = partner->scope;
		if (has_spare_lookalike(pair, seen))
			return true;
	}
	return false;
}

/* With its users gone, it may as well have left its module for a spare look-alike. */
static bool orphan_may_have_left(const struct pair *pair)
{
	return !pair->facts.tells && pair->best_echo <= ECHO_SILENT &&
	       holders_are_gone(pair) && lookalike_is_new(pair);
}

/* "key" is of another kind now, and the new "signing_key" is just as it was. */
static bool another_fits_better(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);

	if (pair->facts.agrees || pair->facts.tells)
		return false;
	for (size_t i = 0; i < others->list.count && i < MAX_LOOKED_AT; i++) {
		struct node *other = others->list.items[i];
		struct pair rival;

		if (other->scope != pair->after->scope ||
		    other->block == pair->after->block || other->namesake)
			continue;
		rival = pair_weigh(pair->m, pair->before, other);
		if (!rival.facts.differences && !is_vetoed(&rival))
			return true;
	}
	return false;
}

/* "own" and "next" both held the server, so the new "next" is hardly the old "own". */
static bool another_holder_has_its_name(const struct pair *pair)
{
	const struct node *before = pair->before, *held = pair->like;
	struct str name = pair->after->addr.name;

	if (!pair->confirmed || pair->is_held_by_witness || pair->facts.tells ||
	    words_grow(before->addr.name, name))
		return false;
	for (size_t i = 0; i < held->held.list.count && i < MAX_LOOKED_AT;
	     i++) {
		struct node *other = held->held.list.items[i].other;

		if (other->block != before->block &&
		    (!other->partner ||
		     other->partner->block == pair->after->block) &&
		    other->block->type == before->block->type &&
		    words_grow(other->addr.name, name) &&
		    !compare_facts_of(pair->m, other, pair->after, NULL)
			     .keys_differ) {
			watch(pair->m, pair->before, other);
			return true;
		}
	}
	return false;
}

const struct guard rival_guards[] = {
	{ NAMED(serves_another), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(may_be_a_rotation), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(lookalike_is_in_use), IN_GUESSES },
	{ NAMED(is_shared_no_longer), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(user_picks_a_copy), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(plain_name_may_shift), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(user_has_a_choice), IN(TIER_GUESS) },
	{ NAMED(lookalike_is_spare), IN(TIER_GUESS) },
	{ NAMED(lookalike_is_unexplained), IN(TIER_LAST_RESORT) },
	{ NAMED(orphan_may_have_left), IN(TIER_MODULE) },
	{ NAMED(other_part_may_have_it), IN_GUESSES },
	{ NAMED(another_fits_better), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(another_holder_has_its_name), IN(TIER_LINK) | IN_GUESSES },
	{ 0 },
};
