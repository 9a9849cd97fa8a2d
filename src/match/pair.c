/*
 * Weighs one pair: its values, the links of the old object to objects that are
 * paired already, and its module instances.
 */
#include "match/pair.h"

#include "match/address.h"
#include "match/facts.h"

/* Further blocks in step with the same keys add nothing. */
#define MAX_LEADERS 32

/*
 * Whether an old reference may have been by the user's own key, as in
 * b[count.index]. It was not if a[0] held b[1], and b has the same keys as a or
 * is a longer list.
 */
static bool are_in_step(const struct node *user, const struct node *target)
{
	return user->keys_hash == target->keys_hash ||
	       (user->block->key_set != target->block->key_set &&
		!(is_position(user->addr.key) &&
		  is_position(target->addr.key) &&
		  user->block->members.count < target->block->members.count));
}

/* Add what one link says to the pair. `other` is its old other end. */
static void note_answer(struct pair *pair, enum answer answer,
			const struct node *other, bool is_a_move)
{
	pair->worst = answer < pair->worst ? answer : pair->worst;
	if (answer > pair->best)
		pair->linked = other;
	pair->best = answer > pair->best ? answer : pair->best;
	pair->firm_links += answer > REFERS_LIKELY;
	pair->follows_a_move |= answer > REFERS_LIKELY && is_a_move;
	pair->has_sure_link |=
		answer > REFERS_LIKELY && is_a_move && other->is_sure;
}

/* Whether the configuration has yet to say what the new object holds there. */
static bool awaits(const struct node *after, const struct place *place)
{
	return is_unknown_at(after, place) &&
	       (is_configured(after, place) || !lists_arguments(after));
}

static void weigh_target(struct pair *pair, const struct link *link)
{
	const struct node *target = link->other;
	enum answer answer =
		refers(pair->m, pair->after, link->place, target->partner,
		       are_in_step(pair->before, target));
	/*
	 * Many objects can hold one that stays, so that alone pairs none of
	 * them.
	 */
	bool is_a_move =
		target->partner != target->namesake || target->has_moved;

	note_answer(pair, answer, target, is_a_move);
	pair->has_sure_key |=
		answer == REFERS_BY_KEY && is_a_move && target->is_sure;
	pair->has_hidden_target |= answer <= REFERS_LIKELY &&
				   target->partner->block->level_count &&
				   awaits(pair->after, link->place);
}

/*
 * Weigh each object that the old one holds. If all those at one place are gone
 * and the new object refers to something there, it refers elsewhere.
 */
static void weigh_targets(struct pair *pair)
{
	const struct links *holds = &pair->before->holds;
	bool all_are_gone = true;

	for (size_t i = 0; i < holds->count; i++) {
		const struct link *link = &holds->items[i];
		const struct node *target = link->other;

		all_are_gone &= target->is_gone;
		if (i + 1 == holds->count || link[1].place != link->place) {
			if (all_are_gone &&
			    (awaits(pair->after, link->place) ||
			     holds_at(pair->after, link->place).count))
				pair->worst = REFERS_ELSEWHERE;
			all_are_gone = true;
		}
		if (link->is_among_siblings)
			continue;
		pair->is_waiting |= is_undecided(target) &&
				    awaits(pair->after, link->place);
		if (target->partner)
			weigh_target(pair, link);
	}
}

/* For each paired user of the old object: will it use the new one? */
static void weigh_users(struct pair *pair)
{
	const struct links *users = &pair->before->users;

	VEC_EACH_PTR (const struct link *item, *users) {
		const struct node *user = item->other;

		if (user->partner)
			note_answer(pair,
				    refers(pair->m, user->partner, item->place,
					   pair->after,
					   are_in_step(user, pair->before)),
				    user, true);
	}
}

/* The scope's counterpart, if each of the two has only the other. */
static const struct scope *counterpart_of(const struct scope *scope)
{
	return scope->is_disputed || !scope->counterpart ||
			       scope->counterpart->is_disputed
		       ? NULL
		       : scope->counterpart;
}

static const struct scope *paired_scope(const struct node *before,
					const struct node *after)
{
	const struct scope *scope = before->scope;

	while (scope->parent && !(counterpart_of(scope) &&
				  module_contains(counterpart_of(scope)->path,
						  after->addr.module)))
		scope = scope->parent;
	return scope;
}

/* Two providers may have types of one name, and --retype leads only one way. */
static bool is_another_kind(const struct node *before, const struct node *after)
{
	struct str was = before->change->provider, is = after->change->provider;

	if (!str_equal(before->addr.type, after->addr.type))
		return is_of_old_type(after);
	return was.len && is.len && !str_equal(was, is);
}

struct pair pair_weigh(struct matcher *m, struct node *before,
		       struct node *after)
{
	struct pair pair = { m,
			     before,
			     after,
			     compare(m, before, after, NULL),
			     .best = REFERS_UNKNOWN,
			     .worst = REFERS_UNKNOWN };
	bool names_are_equal = pair.values.names == NAMES_EQUAL, holds_another;

	pair.is_vetoed = pair.values.names == NAMES_DIFFER ||
			 is_another_kind(before, after) ||
			 (m->options->exact && pair.values.differences);
	pair.scope = paired_scope(before, after);
	if (pair.is_vetoed)
		return pair;
	m->work += before->holds.count + before->users.count;
	weigh_targets(&pair);
	holds_another = pair.worst == REFERS_ELSEWHERE;
	weigh_users(&pair);
	/*
	 * Equal names outweigh a user that refers elsewhere, but not always a
	 * target that differs: a role's name is unique only within its
	 * database.
	 */
	if (names_are_equal)
		pair.is_vetoed = holds_another && !key_fits(before, after) &&
				 !(before->may_slide && after->may_slide &&
				   before->block->namesake == after->block);
	else
		pair.is_vetoed = pair.worst == REFERS_ELSEWHERE;
	return pair;
}

/* Make counterparts of two module instances, and of those around them. */
static void pair_scopes(struct scope *from, struct scope *to)
{
	for (; from->parent && to->parent;
	     from = from->parent, to = to->parent) {
		from->is_disputed |=
			from->counterpart && from->counterpart != to;
		to->is_disputed |= to->counterpart && to->counterpart != from;
		from->counterpart = to;
		to->counterpart = from;
	}
}

void pair_make(struct matcher *m, struct node *before, struct node *after)
{
	before->partner = after;
	after->partner = before;
	before->block->undecided--;
	after->block->undecided--;
	nodes_add(m->arena, &m->pairs, before);
	pair_scopes(before->scope, after->scope);
}

void scopes_pair(struct matcher *m)
{
	VEC_EACH (struct node *before, m->objects[BEFORE]) {
		struct scope *scope = before->scope;

		if (before->partner)
			pair_scopes(scope, before->partner->scope);
		else if (scope->namesake && !has_a_position(scope->path))
			pair_scopes(scope, scope->namesake);
	}
}

bool follows_module(const struct pair *pair)
{
	const struct node *before = pair->before, *after = pair->after;
	const struct module *from = before->addr.module,
			    *to = after->addr.module;
	size_t i = pair->scope->path->depth, j;

	if (!pair->scope->parent || after == before->namesake)
		return false;
	for (j = pair->scope->counterpart->path->depth;
	     i < from->depth && j < to->depth; i++, j++)
		if (!str_equal(from->steps[i].name, to->steps[j].name) ||
		    !key_equal(from->steps[i].key, to->steps[j].key))
			return false;
	return i == from->depth && j == to->depth &&
	       str_equal(before->addr.name, after->addr.name) &&
	       key_equal(key_or_first(before->addr.key),
			 key_or_first(after->addr.key));
}

bool swaps_members(const struct pair *pair)
{
	const struct addr *from = &pair->before->addr, *to = &pair->after->addr;
	const struct block *block = pair->before->block;

	if (block->namesake != pair->after->block)
		return block->lives_on && pair->after->block->lives_on;
	if (!block->lives_on && block->members.count > 1)
		return false;
	for (size_t i = pair->scope->path->depth; i <= from->module->depth; i++)
		if (is_chosen_key(key_at(from, i)) &&
		    is_chosen_key(key_at(to, i)) &&
		    !key_equal(key_at(from, i), key_at(to, i)))
			return true;
	return false;
}

void leader_add(struct matcher *m, struct node *before)
{
	uint64_t hash = rekey_hash(before, before->partner);
	struct nodes *leaders;

	if (!before->block->level_count)
		return;
	leaders = MAP_ENSURE(&m->leaders, BYTES_OF(hash), struct nodes);
	if (leaders->count < MAX_LEADERS)
		nodes_add(m->arena, leaders, before);
}

const struct node *leader_of(const struct pair *pair)
{
	uint64_t hash = rekey_hash(pair->before, pair->after);
	const struct nodes *leaders =
		map_get(&pair->m->leaders, BYTES_OF(hash));
	const struct block *block = pair->after->block;

	/*
	 * Blocks that do not show what they repeat over may be of the same
	 * length by chance.
	 */
	if (!leaders || (!block->shows_source && pair->before->namesake))
		return NULL;
	VEC_EACH (const struct node *leader, *leaders)
		if (leader->block != pair->before->block &&
		    leader->partner->block->source == block->source)
			return leader;
	return NULL;
}
