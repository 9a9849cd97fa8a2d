/*
 * Pairs objects in rounds. In a round, the tiers of rules are tried in order
 * until one yields pairs. Those pairs are evidence for others, so the next
 * round starts from the first tier again. A pair is made only if each of its
 * objects is the other's best. Serves steps.h.
 */
#include "match/steps.h"

#include "match/address.h"
#include "match/candidates.h"
#include "match/rules.h"

/* Work is counted in values and links that are compared. */
#define WORK_FOR_ANY_PLAN 500000000
#define WORK_PER_OBJECT 20000

/*
 * A pair that some rule of a tier supports, and the respects in which it can
 * beat a rival.
 */
struct bid {
	struct node *before, *after;
	const struct rule *rule;
	const struct node *like;
	size_t scope_depth, links, words;
	uint32_t rules; /* a bit for each rule that supports it */
	bool is_waiting, has_close_rival;
	bool is_weak; /* it is a rival, but cannot win */
};

VEC_TYPE(bids, struct bid);

static unsigned kinds_of(enum tier tier)
{
	unsigned kinds = 0;

	for (size_t i = 0; i < rule_count; i++)
		kinds |= rules[i].tier == tier ? rules[i].kinds : 0;
	return kinds;
}

/*
 * Weigh a pair by the rules of one tier. The bid's `rule` is the first that
 * supports the pair, or NULL.
 */
static struct bid bid_for(struct matcher *m, enum tier tier,
			  struct node *before, struct node *after)
{
	struct pair pair = pair_weigh(m, before, after);
	struct bid bid = { .before = before, .after = after };

	for (size_t i = rule_count; !pair.is_vetoed && i-- > 0;) {
		if (rules[i].tier == tier && rules[i].supports(&pair)) {
			bid.rule = &rules[i];
			bid.rules |= 1U << i;
		}
	}
	if (!bid.rule)
		return bid;
	bid.is_waiting = pair.is_waiting;
	/*
	 * Many objects may come to refer to the only one of a block, so its
	 * values must agree too.
	 */
	bid.is_weak = tier == TIER_LINKS && pair.best == REFERS_TO_THE_ONLY &&
		      (!pair.values.agrees || swaps_members(&pair));
	if (tier == TIER_LINKS || tier == TIER_GUESSES)
		bid.like = pair.linked || tier == TIER_LINKS ? pair.linked
							     : leader_of(&pair);

	if (tier >= TIER_LONERS)
		return bid;
	bid.scope_depth = pair.scope->path->depth;
	bid.links = pair.firm_links;
	return bid;
}

/* At least as good in every respect, and better in one. */
static bool beats(const struct bid *a, const struct bid *b)
{
	return a->scope_depth >= b->scope_depth && a->links >= b->links &&
	       a->words >= b->words && (a->rules & b->rules) == b->rules &&
	       (a->scope_depth > b->scope_depth || a->links > b->links ||
		a->words > b->words || a->rules != b->rules);
}

/*
 * The bid for `node` that beats all others; its `rule` is NULL if there is
 * none. Except among guesses, an object that is paired already is still a
 * rival, since evidence that fits two objects identifies neither.
 */
static struct bid best_bid(struct matcher *m, enum tier tier, struct node *node)
{
	struct nodes others = candidates_of(m, node, kinds_of(tier));
	struct bids bids = { 0 };
	size_t best = 0;

	VEC_EACH (struct node *other, others) {
		struct bid bid = { 0 };

		if (is_undecided(other) || tier < TIER_GUESSES)
			bid = node->side == BEFORE
				      ? bid_for(m, tier, node, other)
				      : bid_for(m, tier, other, node);
		if (!bid.rule)
			continue;
		if (others.count > 1 && tier <= TIER_LONERS)
			bid.words = shared_words(m, bid.before, bid.after);
		VEC_ADD(&m->scratch, bids, bid);
		if (beats(&bid, &bids.items[best]))
			best = bids.count - 1;
	}
	for (size_t i = 0; i < bids.count; i++) {
		struct bid *winner = &bids.items[best];
		const struct bid *rival = &bids.items[i];

		if (i != best && !beats(winner, rival))
			return (struct bid){ 0 };
		winner->has_close_rival |=
			i != best &&
			winner->scope_depth == rival->scope_depth &&
			winner->links == rival->links;
	}
	return bids.count ? bids.items[best] : (struct bid){ 0 };
}

/* Add the best bid for `before`, if it is also the best for the new object. */
static void add_if_mutual(struct matcher *m, enum tier tier,
			  struct node *before, struct arena *arena,
			  struct bids *won)
{
	struct bid bid, back;

	arena_reset(&m->scratch);
	bid = best_bid(m, tier, before);
	if (!bid.rule || bid.is_weak || bid.after->partner)
		return;
	back = best_bid(m, tier, bid.after);
	if (back.before != before)
		return;
	bid.has_close_rival |= back.has_close_rival;
	VEC_ADD(arena, *won, bid);
}

/*
 * A guess that leaves objects over in both blocks may have paired the wrong
 * ones.
 */
static bool leaves_both_blocks_open(const struct bid *bid)
{
	const struct block *was = bid->before->block, *is = bid->after->block;

	return bid->rule->tier == TIER_GUESSES && !bid->like &&
	       was->proposed < was->undecided && is->proposed < is->undecided;
}

/*
 * Make the pairs of the bids that won, and return how many. An object that
 * holds an unpaired one waits for a later round, unless all would wait.
 */
static size_t make_pairs(struct matcher *m, const struct bids *won)
{
	size_t ready = 0, made = 0;

	VEC_EACH_PTR (const struct bid *bid, *won) {
		bid->before->block->proposed++;
		bid->after->block->proposed++;
	}
	VEC_EACH_PTR (struct bid *bid, *won) {
		if (leaves_both_blocks_open(bid))
			bid->rule = NULL;
		ready += bid->rule && !bid->is_waiting;
	}
	VEC_EACH_PTR (const struct bid *bid, *won) {
		bid->before->block->proposed = bid->after->block->proposed = 0;
		if (!bid->rule || (ready && bid->is_waiting))
			continue;
		bid->before->rule = bid->rule;
		bid->before->like = bid->like;
		bid->before->has_close_rival = bid->has_close_rival;
		pair_make(m, bid->before, bid->after);
		if (bid->rule->tier < TIER_GUESSES)
			leader_add(m, bid->before);
		made++;
	}
	return made;
}

static bool has_work_left(const struct matcher *m)
{
	return m->work <
	       WORK_FOR_ANY_PLAN + (size_t)WORK_PER_OBJECT * m->plan->count;
}

/* Returns how many of those old objects the tier pairs. */
static size_t try_tier(struct matcher *m, enum tier tier,
		       const struct nodes *befores)
{
	struct arena work = { 0 };
	struct bids won = { 0 };
	size_t made;

	candidates_update(m, kinds_of(tier));
	for (size_t i = 0; i < befores->count && has_work_left(m); i++)
		add_if_mutual(m, tier, befores->items[i], &work, &won);
	made = make_pairs(m, &won);
	arena_release(&work);
	return made;
}

static void add_undecided(struct matcher *m, struct arena *arena,
			  struct nodes *nodes, const struct links *links)
{
	VEC_EACH_PTR (const struct link *link, *links) {
		struct node *other = link->other;

		if (is_undecided(other) && other->visit != m->visit)
			nodes_add(arena, nodes, other);
		other->visit = m->visit;
	}
}

/*
 * A chain is paired one link at a time, so look only at the neighbours of the
 * last pairs.
 */
static void follow_links(struct matcher *m, size_t made)
{
	struct arena work = { 0 };

	while (made) {
		struct nodes next = { 0 };

		arena_reset(&work);
		m->visit++;
		for (size_t i = m->pairs.count - made; i < m->pairs.count;
		     i++) {
			add_undecided(m, &work, &next,
				      &m->pairs.items[i]->holds);
			add_undecided(m, &work, &next,
				      &m->pairs.items[i]->users);
		}
		made = next.count ? try_tier(m, TIER_LINKS, &next) : 0;
	}
	arena_release(&work);
}

static void drop_decided(struct nodes *nodes)
{
	size_t kept = 0;

	VEC_EACH (struct node *node, *nodes)
		if (is_undecided(node))
			nodes->items[kept++] = node;
	nodes->count = kept;
}

/*
 * Whether every undecided new object of the type is vetoed as a partner. With
 * too many to try, the answer is no.
 */
static bool fits_nothing(struct matcher *m, struct node *before)
{
	const struct nodes *afters = &before->block->type->free[AFTER];

	arena_reset(&m->scratch);
	VEC_EACH (struct node *after, *afters)
		if (afters->count > MAX_ALIKE ||
		    !pair_weigh(m, before, after).is_vetoed)
			return false;
	return true;
}

/*
 * Gather the undecided old objects, and mark those that are gone. Returns
 * whether one that has users is newly gone, which may veto their pairs too.
 */
static bool find_undecided(struct matcher *m, struct nodes *undecided)
{
	bool any_gone = false;

	undecided->count = 0;
	VEC_EACH (struct type *type, m->types) {
		struct nodes *befores = &type->free[BEFORE];

		drop_decided(befores);
		drop_decided(&type->free[AFTER]);
		m->work += 1 + befores->count;
		VEC_EACH (struct node *before, *befores) {
			before->is_gone = fits_nothing(m, before);
			before->block->undecided -= before->is_gone;
			any_gone |= before->is_gone && before->users.count;
			if (!before->is_gone)
				nodes_add(m->arena, undecided, before);
		}
	}
	return any_gone;
}

/*
 * An item that nothing speaks for or against keeps its index, whatever else
 * changes.
 */
static size_t let_stay(struct matcher *m, const struct nodes *befores)
{
	size_t made = 0;

	VEC_EACH (struct node *before, *befores) {
		if (!before->namesake || before->namesake->partner)
			continue;
		before->rule = &rules[rule_count - 1];
		pair_make(m, before, before->namesake);
		made++;
	}
	return made;
}

/* Returns how many pairs the first tier that yields any has made. */
static size_t next_round(struct matcher *m, const struct nodes *befores)
{
	enum tier last = m->options->guess ? TIER_THE_LAST : TIER_GUESSES;

	for (enum tier tier = TIER_NAMES; befores->count && tier <= last;
	     tier++) {
		size_t made = try_tier(m, tier, befores);

		if (tier == TIER_LINKS)
			follow_links(m, made);
		if (made)
			return made;
	}
	return let_stay(m, befores);
}

bool propose(struct matcher *m)
{
	struct nodes undecided = { 0 };
	bool is_finished;

	scopes_pair(m);
	VEC_EACH (struct node *pair, m->pairs)
		if (pair->has_moved && pair->is_sure)
			leader_add(m, pair);
	while (has_work_left(m) &&
	       (find_undecided(m, &undecided) || next_round(m, &undecided)))
		continue;
	is_finished = has_work_left(m);
	certify(m);
	return is_finished;
}
