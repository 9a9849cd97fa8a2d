/*
 * The one loop. It takes the first tier that yields pairs, accepts them all at
 * once, and starts over. An object is looked at again only when something that
 * it depends on has changed, so a long chain costs no more than its length.
 */

#include "match/solve.h"

#include "match/contest.h"
#include "match/evidence.h"
#include "match/leaders.h"
#include "match/lookalikes.h"
#include "match/stock.h"

/* An object with more links than this is looked at again only before guessing. */
#define MANY_LINKS 64

#define WORK_PER_FACT 2000
#define LEAST_WORK_LIMIT 50000000

struct proposals {
	VEC(struct proposal) list;
};

struct solver {
	struct matcher *m;
	struct nodes queues[TIERS]; /* undecided old objects to look at */
	VEC(struct type *) types_to_sign[TIERS];
	struct nodes
		waiting[TIERS]; /* they won, but hold an undecided object */
	struct nodes maybe_gone, late;
	struct nodes held_back; /* guesses that left siblings undecided */
	struct nodes put_off;	/* guesses that let leaders go first */
	size_t held_back_round, attempt;
	struct proposals proposals;
};

static void enqueue(struct solver *s, struct node *before, enum tier tier)
{
	if (!is_undecided(before) || before->queued >> tier & 1)
		return;
	before->queued |= 1U << tier;
	nodes_add(s->m->arena, &s->queues[tier], before);
}

static void wake(struct solver *s, struct node *before)
{
	for (enum tier tier = 0; tier < TIERS; tier++)
		enqueue(s, before, tier);
	if (is_undecided(before) && !before->awaits_gone_check) {
		before->awaits_gone_check = true;
		nodes_add(s->m->arena, &s->maybe_gone, before);
	}
}

static void wake_watchers(struct solver *s, struct node *node)
{
	for (size_t i = 0; i < node->watchers.list.count; i++)
		wake(s, node->watchers.list.items[i]);
	node->watchers.list.count = 0;
}

static void sign_later(struct solver *s, struct node *node, enum tier tier)
{
	struct type *type = node->block->type;

	if (!type->to_sign[tier].list.count)
		VEC_ADD(s->m->arena, s->types_to_sign[tier], type);
	nodes_add(s->m->arena, &type->to_sign[tier], node);
}

/* The evidence about an old object has changed. Even if taken, it is a rival. */
static void touch(struct solver *s, struct node *before)
{
	if (!before->change || !before->block->type->undecided)
		return;
	for (enum tier tier = 0; tier < TIERS; tier++)
		if (before->is_signed >> tier & 1)
			sign_later(s, before, tier);
	before->is_signed = 0;
	wake(s, before);
	wake_watchers(s, before);
}

static void touch_all(struct solver *s, const struct nodes *nodes)
{
	for (size_t i = 0; i < nodes->list.count; i++)
		touch(s, nodes->list.items[i]);
}

static void touch_linked(struct solver *s, const struct links *links)
{
	for (size_t i = 0; i < links->list.count; i++) {
		struct node *other = links->list.items[i].other;

		if (other->holds.list.count + other->held.list.count <=
		    MANY_LINKS) {
			touch(s, other);
		} else if (!other->is_late && is_undecided(other)) {
			other->is_late = true;
			nodes_add(s->m->arena, &s->late, other);
		}
	}
}

static void note_counterpart(struct scope *scope, struct scope *other)
{
	scope->is_disputed |= scope->counterpart &&
			      scope->counterpart != other &&
			      IS_ON(modules_go_one_way);
	if (!scope->counterpart)
		scope->counterpart = other;
}

/* Module instances are paired if their paired objects go only to each other. */
static void pair_scopes(struct solver *s, struct scope *before,
			struct scope *after, bool is_proof)
{
	for (; before->parent && after->parent;
	     before = before->parent, after = after->parent) {
		struct scope *rival = after->counterpart;
		bool was_paired = scope_partner(before),
		     rival_was_paired = rival && scope_partner(rival);

		note_counterpart(before, after);
		note_counterpart(after, before);
		before->is_proved |= is_proof;
		if (was_paired != (scope_partner(before) != NULL))
			touch_all(s, &before->inside);
		if (rival_was_paired && rival != before)
			touch_all(s, &rival->inside);
	}
}

static void note_proved(struct node *node)
{
	if (!node->block->first_proved)
		node->block->first_proved = node;
}

/* Tell everything that depends on an old object that its fate is known. */
static void announce(struct solver *s, struct node *before)
{
	bool may_lead = before->rule
				? before->rule->proves || before->rule->may_lead
				: before->partner &&
					  !addr_equal(&before->addr,
						      &before->partner->addr);

	touch_linked(s, &before->holds);
	touch_linked(s, &before->held);
	wake_watchers(s, before);
	if (!before->partner)
		return;
	if (!before->is_assumed) {
		note_proved(before);
		note_proved(before->partner);
	}
	wake_watchers(s, before->partner);
	pair_scopes(s, before->scope, before->partner->scope,
		    !before->is_assumed);
	if (may_lead && leader_add(s->m, before))
		touch_all(s, &following_of(s->m, before)->followers);
}

static void decide(struct solver *s, struct node *before, struct node *after)
{
	before->partner = after;
	before->is_gone = !after;
	before->block->has_lost |= !after;
	before->block->undecided--;
	before->block->type->undecided--;
	if (after) {
		after->partner = before;
		after->block->undecided--;
		stock_remove(after);
	}
	s->m->round++;
}

/* Types share no buckets, so one that its names decide is never signed by its links. */
static void sign_type(struct solver *s, struct type *type, enum tier tier)
{
	struct nodes *pending = &type->to_sign[tier];

	for (size_t i = 0; i < pending->list.count; i++) {
		struct node *node = pending->list.items[i];

		arena_reset(&s->m->scratch);
		node->is_signed |= 1U << tier;
		if (type->undecided)
			sign_node(s->m, node, tier, pending);
	}
	pending->list.count = 0;
}

static void sign_pending(struct solver *s, enum tier tier)
{
	for (size_t i = 0; i < s->types_to_sign[tier].count; i++)
		sign_type(s, s->types_to_sign[tier].items[i], tier);
	s->types_to_sign[tier].count = 0;
}

static bool has_a_candidate(struct solver *s, struct node *before)
{
	for (enum tier tier = TIER_NAME; tier <= TIER_LINK; tier++) {
		sign_type(s, before->block->type, tier);
		arena_reset(&s->m->scratch);
		if (may_become_a_neighbour(s->m, before, tier))
			return true;
	}
	return may_become_one_in_stock(s->m, before);
}

static bool has_work_left(const struct solver *s)
{
	return s->m->work < s->m->work_limit;
}

static void find_gone(struct solver *s)
{
	for (size_t i = 0; i < s->maybe_gone.list.count && has_work_left(s);
	     i++) {
		struct node *before = s->maybe_gone.list.items[i];

		before->awaits_gone_check = false;
		if (is_undecided(before) && !has_a_candidate(s, before) &&
		    has_work_left(s)) {
			decide(s, before, NULL);
			announce(s, before);
		}
	}
	s->maybe_gone.list.count = 0;
}

/* Look at each object in `queue`. Those that win but must wait are set aside. */
static void propose(struct solver *s, struct nodes *queue, enum tier tier,
		    bool may_wait)
{
	for (size_t i = 0; i < queue->list.count && has_work_left(s); i++) {
		struct node *before = queue->list.items[i];
		struct proposal proposal;

		before->queued &= ~(1U << tier);
		if (!is_undecided(before) || before->proposed_in == s->attempt)
			continue;
		arena_reset(&s->m->scratch);
		proposal = contest(s->m, before, tier);
		if (!proposal.rule)
			continue;
		if (!proposal.pair.is_waiting || tier == TIER_STAY ||
		    !IS_ON(holders_wait) ||
		    (!may_wait && proposal.rule->supports != by_index)) {
			before->proposed_in = s->attempt;
			VEC_ADD(s->m->arena, s->proposals.list, proposal);
		} else if (may_wait) {
			nodes_add(s->m->arena, &s->waiting[tier], before);
		}
	}
	queue->list.count = 0;
}

/* A chain of three followers over four leaders may be off by one. */
static void drop_partial_guesses(struct solver *s)
{
	struct proposal *all = s->proposals.list.items;
	size_t count = s->proposals.list.count, kept = 0;

	for (size_t i = 0; i < count; i++)
		all[i].pair.before->block->proposed =
			all[i].pair.after->block->proposed = 0;
	for (size_t i = 0; i < count; i++) {
		all[i].pair.before->block->proposed++;
		all[i].pair.after->block->proposed++;
		all[i].pair.after->proposed_in = s->attempt;
	}
	for (size_t i = 0; i < count; i++) {
		struct node *before = all[i].pair.before;
		const struct block *from = before->block,
				   *to = all[i].pair.after->block;
		int whole_sides = (from->proposed == from->undecided) +
				  (to->proposed == to->undecided);

		if (whole_sides > (all[i].rule->needs_all &&
				   IS_ON(splits_are_whole)) ||
		    by_index(&all[i].pair) ||
		    (all[i].rule->needs_all && fills_every_part(&all[i].pair)))
			all[kept++] = all[i];
		else
			nodes_add(s->m->arena, &s->held_back, before);
	}
	s->proposals.list.count = kept;
}

static bool has_leaders(const struct solver *s)
{
	for (size_t i = 0; i < s->proposals.list.count; i++)
		if (s->proposals.list.items[i].rule->may_lead)
			return true;
	return false;
}

/* What values suggest may show that an index leads astray, so they go first. */
static void put_off_followers(struct solver *s)
{
	struct proposal *all = s->proposals.list.items;
	size_t kept = 0;

	for (size_t i = 0; i < s->proposals.list.count; i++) {
		if (all[i].rule->may_lead || all[i].pair.confirmed ||
		    (!all[i].rule->leader && !keeps_its_index(&all[i].pair)))
			all[kept++] = all[i];
		else
			nodes_add(s->m->arena, &s->put_off, all[i].pair.before);
	}
	s->proposals.list.count = kept;
}

static bool is_settled_by_module(const struct pair *pair)
{
	return by_module(pair) &&
	       !(lookalike_is_new(pair) && IS_ON(newcomers_keep_calls_close));
}

static void accept(struct solver *s)
{
	struct proposal *all = s->proposals.list.items;
	size_t count = s->proposals.list.count;

	/* What a rule says of a pair may depend on what is undecided. */
	for (size_t i = 0; i < count; i++) {
		const struct rule *rule = all[i].rule;
		const struct pair *pair = &all[i].pair;
		bool is_close;

		arena_reset(&s->m->scratch);
		search_start(s->m);
		is_close = all[i].is_close && !is_settled_by_module(pair) &&
			   pair->after != pair->before->namesake &&
			   IS_ON(close_calls_are_assumed);
		pair->before->is_assumed =
			is_close || !rule->proves || !rule->proves(pair) ||
			((all[i].is_unchecked || search_was_cut_short(s->m)) &&
			 IS_ON(limits_prove_nothing));
		pair->before->follows_module =
			rule->tier == TIER_LINK && by_module(pair);
		if (rule->leader && !pair->before->follows_module)
			pair->before->like = rule->leader(pair);
	}
	for (size_t i = 0; i < count; i++) {
		if (all[i].pair.after->partner)
			continue;
		all[i].pair.before->rule = all[i].rule;
		decide(s, all[i].pair.before, all[i].pair.after);
	}
	for (size_t i = 0; i < count; i++)
		if (all[i].pair.before->partner)
			announce(s, all[i].pair.before);
}

/* Returns whether it paired anything. */
static bool try_tier(struct solver *s, enum tier tier)
{
	s->proposals.list.count = 0;
	s->attempt++;
	if (tier == TIER_GUESS && s->held_back_round != s->m->round) {
		for (size_t i = 0; i < s->held_back.list.count; i++)
			enqueue(s, s->held_back.list.items[i], tier);
		s->held_back.list.count = 0;
	}
	if (s->queues[tier].list.count || s->waiting[tier].list.count ||
	    (tier == TIER_GUESS && s->put_off.list.count))
		sign_pending(s, tier);
	propose(s, &s->queues[tier], tier, true);
	if (tier == TIER_GUESS && !has_leaders(s))
		propose(s, &s->put_off, tier, true);
	if (!s->proposals.list.count)
		propose(s, &s->waiting[tier], tier, false);
	if (tier == TIER_GUESS && IS_ON(guesses_are_whole)) {
		drop_partial_guesses(s);
		s->held_back_round = s->m->round;
	}
	if (tier == TIER_GUESS && has_leaders(s) && IS_ON(leaders_go_first))
		put_off_followers(s);
	if (!has_work_left(s))
		return false;
	accept(s);
	return s->proposals.list.count > 0;
}

static bool try_tiers(struct solver *s)
{
	for (enum tier tier = 0; tier < TIERS; tier++) {
		if (tier == TIER_GUESS && s->late.list.count) {
			for (size_t i = 0; i < s->late.list.count; i++)
				s->late.list.items[i]->is_late = false;
			touch_all(s, &s->late);
			s->late.list.count = 0;
			return true;
		}
		if (try_tier(s, tier))
			return true;
	}
	return false;
}

static bool is_in_a_list(const struct scope *scope)
{
	for (size_t i = 0; i < scope->path->depth; i++)
		if (is_position(scope->path->steps[i].key))
			return true;
	return false;
}

static void start(struct solver *s)
{
	struct matcher *m = s->m;
	const struct nodes *befores = &m->objects[BEFORE];

	m->work_limit = LEAST_WORK_LIMIT;
	for (enum side side = BEFORE; side <= AFTER; side++) {
		for (size_t i = 0; i < m->objects[side].list.count; i++) {
			struct node *node = m->objects[side].list.items[i];

			m->work_limit +=
				WORK_PER_FACT * (1 + node->facts.count +
						 node->holds.list.count);
			for (enum tier tier = 0;
			     tier < TIERS && node->block->type->undecided;
			     tier++)
				sign_later(s, node, tier);
		}
	}
	for (size_t i = 0; i < befores->list.count; i++) {
		struct node *before = befores->list.items[i];
		struct scope *scope = before->scope;

		wake(s, before);
		if (is_undecided(before))
			nodes_add(m->arena, &following_of(m, before)->followers,
				  before);
		if (is_undecided(before) && before->block->level_count > 1)
			nodes_add(m->arena,
				  &outer_following_of(m, before)->followers,
				  before);
		if (!before->partner && scope->namesake &&
		    !is_in_a_list(scope) && IS_ON(modules_stay))
			pair_scopes(s, scope, scope->namesake, false);
	}
	for (size_t i = 0; i < befores->list.count; i++)
		if (befores->list.items[i]->partner)
			announce(s, befores->list.items[i]);
}

bool solve(struct matcher *m)
{
	struct solver s = { .m = m };

	model_build(m);
	evidence_read(m);
	start(&s);
	find_targets(m);
	find_shapes(m);
	stocks_fill(m);
	do
		find_gone(&s);
	while (has_work_left(&s) && try_tiers(&s));
	if (has_work_left(&s))
		return true;
	/* Describing what is left is bounded by other means. */
	m->work_limit = SIZE_MAX;
	return false;
}
