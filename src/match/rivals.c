/* The doubts of rules.h that come from a spare look-alike, which no rule put forward. */

#include "match/contest.h"
#include "match/kinship.h"
#include "match/leaders.h"
#include "match/rules.h"
#include "match/stock.h"

static bool is_in_a_new_block(const struct pair *pair, struct node *other)
{
	return other->block != pair->after->block && !other->namesake;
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
	for (size_t i = 0; in_reach(pair->m, i, others->list.count); i++) {
		struct node *other = others->list.items[i];

		spare += is_in_a_new_block(pair, other) &&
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

static bool has_a_longer_name(const struct pair *pair, struct node *other)
{
	struct str name = pair->before->addr.name;

	return !str_equal(name, other->addr.name) &&
	       words_grow(name, other->addr.name);
}

/* "disk" may be "data_disk" now, though that has another size. */
static bool lengthens_its_name(const struct pair *pair, struct node *other)
{
	return has_a_longer_name(pair, other) && !is_written_out(pair, other) &&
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
	for (size_t i = 0; in_reach(pair->m, i, others->list.count); i++) {
		struct node *other = others->list.items[i];
		struct pair rival;

		if (!is_in_a_new_block(pair, other))
			continue;
		rival = pair_weigh(pair->m, pair->before, other);
		if ((rival.facts.agrees || lengthens_its_name(pair, other) ||
		     is_resized_for_its_user(pair, &rival)) &&
		    !is_vetoed(&rival) && rival.confirmed >= pair->confirmed &&
		    !is_named_for_another(pair, other))
			return true;
	}
	return false;
}

/* Its user takes a module's fallback or a password passed in; an index cannot choose. */
static bool user_has_a_choice(const struct pair *pair)
{
	return pair->is_held_by_witness && pair->best_echo == ECHO_SOLE &&
	       !words_grow(pair->before->addr.name, pair->after->addr.name) &&
	       lookalike_is_unexplained(pair);
}

/* Whether `user` has but one unknown value in the argument that has `place`. */
static bool awaits_one_value(struct matcher *m, const struct node *user,
			     const struct place *place)
{
	const struct places *unknowns = &user->unknowns;
	size_t count = 0;

	for (size_t i = 0; in_reach(m, i, unknowns->list.count); i++)
		count += unknowns->list.items[i]->attribute == place->attribute;
	return count == 1;
}

/* The module has a password of that name, but as a fallback: one is passed in. */
static bool namesake_is_a_fallback(const struct pair *pair)
{
	const struct links *held = &pair->before->held;
	const struct nodes *others = stock_beside(pair->after);
	const struct node *after = pair->after;

	if (pair->best_echo != ECHO_SOLE || pair->facts.tells ||
	    after->addr.module->depth <= pair->before->addr.module->depth)
		return false;
	for (size_t i = 0; in_reach(pair->m, i, held->list.count); i++) {
		const struct link *link = &held->list.items[i];
		const struct node *user = link->other->partner;

		if (!user || user->scope != after->scope ||
		    !awaits_one_value(pair->m, user, link->place))
			continue;
		for (size_t j = 0; in_reach(pair->m, j, others->list.count);
		     j++) {
			const struct node *other = others->list.items[j];

			if (other->scope != after->scope && !other->namesake &&
			    echo_of(pair->m, user, link->place, other, true) >=
				    ECHO_SOLE &&
			    looks_alike(pair, other) &&
			    !is_named_for_another(pair, other))
				return true;
		}
	}
	return false;
}

static bool longer_name_is_free(const struct pair *pair)
{
	return some_free(pair, has_a_longer_name);
}

/* "password" and "root_password" may have become "user_password" and "password". */
static bool plain_name_may_shift(const struct pair *pair)
{
	const struct nodes *others = stock_beside(pair->after);
	const struct node *after = pair->after;

	if (pair->best_echo > ECHO_SOLE || pair->has_whole_link ||
	    pair->facts.tells || after == pair->before->namesake ||
	    after->block->type->undecided < 2 ||
	    !str_equal(pair->before->addr.name, after->addr.name) ||
	    !once_for_blocks(pair, longer_name_is_free))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, others->list.count); i++) {
		struct node *other = others->list.items[i];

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
		for (size_t j = 0; in_reach(pair->m, j, places[i]->list.count);
		     j++)
			if (is_newcomer_like(pair, places[i]->list.items[j]))
				return true;
	return false;
}

static bool has_spare_lookalike(const struct pair *pair,
				const struct scope *scope)
{
	for (size_t i = 0; in_reach(pair->m, i, scope->inside.list.count); i++)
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
	for (size_t i = 0; in_reach(pair->m, i, scope->inside.list.count);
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

static bool is_outside_its_module(const struct pair *pair, struct node *other)
{
	return !module_contains(scope_partner(pair->scope)->path,
				other->addr.module);
}

static bool some_are_free_outside(const struct pair *pair)
{
	return some_free(pair, is_outside_its_module);
}

static bool is_a_newcomer_outside(const struct pair *pair, struct node *other)
{
	return is_outside_its_module(pair, other) &&
	       is_newcomer_like(pair, other);
}

/* The bucket goes to "storage", which has its own password; another is new outside. */
static bool module_may_be_dissolved(const struct pair *pair)
{
	return !pair->confirmed && rests_on_a_renamed_module(pair) &&
	       once_for_module(pair, some_are_free_outside) &&
	       some_free(pair, is_a_newcomer_outside);
}

/* With its users gone, it may as well have left its module for a spare look-alike. */
static bool orphan_may_have_left(const struct pair *pair)
{
	return !pair->facts.tells && pair->best_echo <= ECHO_SILENT &&
	       holders_are_gone(pair) && lookalike_is_new(pair);
}

static bool another_block_is_free(const struct pair *pair)
{
	return some_free(pair, is_in_a_new_block);
}

static bool is_just_as_it_was(const struct pair *pair, struct node *other)
{
	struct pair rival;

	if (other->scope != pair->after->scope ||
	    !is_in_a_new_block(pair, other))
		return false;
	rival = pair_weigh(pair->m, pair->before, other);
	return !rival.facts.differences && !is_vetoed(&rival);
}

/* "key" is of another kind now, and the new "signing_key" is just as it was. */
static bool another_fits_better(const struct pair *pair)
{
	return !pair->facts.agrees && !pair->facts.tells &&
	       once_for_blocks(pair, another_block_is_free) &&
	       some_free(pair, is_just_as_it_was);
}

static bool keeps_a_word(const struct pair *pair, struct node *other)
{
	return !other->namesake &&
	       shares_word_with_only(other->addr.name, pair->before->addr.name,
				     STR(""));
}

static bool some_keep_a_word(const struct pair *pair)
{
	return some_free(pair, keeps_a_word);
}

static bool keeps_a_word_and_fits(const struct pair *pair, struct node *other)
{
	struct pair rival;

	if (!keeps_a_word(pair, other))
		return false;
	rival = pair_weigh(pair->m, pair->before, other);
	return !rival.facts.identity_differs && !is_vetoed(&rival) &&
	       rival.confirmed >= pair->confirmed;
}

/* "admin_user" has the length that "app" is to have, but "admin" is new too. */
static bool another_keeps_a_word(const struct pair *pair)
{
	return pair->facts.names != NAMES_EQUAL &&
	       pair->facts.tells != TELLS_BY_LOCATOR &&
	       !addr_sides_with(&pair->after->addr, pair->before->addr.name,
				STR("")) &&
	       once_for_blocks(pair, some_keep_a_word) &&
	       some_free(pair, keeps_a_word_and_fits);
}

/* "own" and "next" both held the server, so the new "next" is hardly the old "own". */
static bool another_holder_has_its_name(const struct pair *pair)
{
	const struct node *before = pair->before, *held = pair->like;
	struct str name = pair->after->addr.name;

	if (!pair->confirmed || pair->is_held_by_witness || pair->facts.tells ||
	    words_grow(before->addr.name, name))
		return false;
	for (size_t i = 0; in_reach(pair->m, i, held->held.list.count); i++) {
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

/* password[0] follows disk_a to admin_password_a, but luks_a is new too. */
static bool another_has_its_suffix(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	struct str added;
	struct nodes others;

	if (pair->facts.tells || pair->facts.has_own_setting ||
	    pair->confirmed || !suffix_leader(pair))
		return false;
	added = words_after(after->addr.name, before->addr.name);
	if (added.len && !suffix_hash(added))
		return false;
	others = neighbours_of(pair->m, before, TIER_GUESS);
	for (size_t i = 0; i < others.list.count; i++) {
		const struct node *other = others.list.items[i];

		if (!str_equal(other->addr.name, after->addr.name) &&
		    !other->partner && !other->namesake &&
		    lone_suffix(other) == lone_suffix(after) &&
		    looks_alike(pair, other))
			return true;
	}
	return false;
}

const struct guard rival_guards[] = {
	{ NAMED(another_has_its_suffix), IN(TIER_GUESS) },
	{ NAMED(plain_name_may_shift), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(namesake_is_a_fallback), IN(TIER_LINK) | IN_GUESSES },
	{ NAMED(user_has_a_choice), IN(TIER_GUESS) },
	{ NAMED(lookalike_is_spare), IN(TIER_GUESS) },
	{ NAMED(lookalike_is_unexplained), IN(TIER_LAST_RESORT) },
	{ NAMED(module_may_be_dissolved), IN(TIER_MODULE) },
	{ NAMED(orphan_may_have_left), IN(TIER_MODULE) },
	{ NAMED(other_part_may_have_it), IN_GUESSES },
	{ NAMED(another_fits_better), IN(TIER_MODULE) | IN_GUESSES },
	{ NAMED(another_keeps_a_word),
	  IN(TIER_LINK) | IN(TIER_VALUE) | IN_GUESSES },
	{ NAMED(another_holder_has_its_name), IN(TIER_LINK) | IN_GUESSES },
	{ 0 },
};
