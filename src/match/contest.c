#include "match/contest.h"

struct merits {
	size_t scope;	/* the depth of the paired module that both are in */
	size_t links;	/* confirmed ones */
	size_t values;	/* that tell, where values decide */
	size_t names;	/* that the blocks and their modules share */
	unsigned rules; /* a bit for each that supports it */
};

struct entrant {
	struct pair pair;
	const struct rule *rule; /* the first that supports it */
	struct merits merits;
};

struct entrants {
	VEC(struct entrant) list;
};

void watch(struct matcher *m, struct node *watcher, struct node *node)
{
	size_t count = node->watchers.list.count;

	if (!count || node->watchers.list.items[count - 1] != watcher)
		nodes_add(m->arena, &node->watchers, watcher);
}

static struct merits merits_of(const struct pair *pair, enum tier tier)
{
	const struct addr *from = &pair->before->addr, *to = &pair->after->addr;

	return (struct merits){
		.scope = IS_ON(nearest_module_wins) ? pair->scope->path->depth
						    : 0,
		.links = IS_ON(most_links_win) ? pair->confirmed : 0,
		.values = tier == TIER_VALUE && IS_ON(most_values_win)
				  ? pair->facts.telling_count
				  : 0,
		.names = IS_ON(block_names_win)
				 ? shared_module_names(from->module,
						       to->module) +
					   str_equal(from->name, to->name)
				 : 0,
	};
}

/* False if nothing supports the pair, or something forbids it. */
static bool enter(struct matcher *m, struct node *before, struct node *after,
		  enum tier tier, struct entrant *entrant)
{
	bool is_half_taken = before->partner || after->partner;
	unsigned bit = 1;

	/* The last of several alike is no surer for being the last. */
	if (is_half_taken &&
	    (tier >= TIER_GUESS || !IS_ON(taken_objects_are_rivals)))
		return false;
	entrant->pair = pair_weigh(m, before, after);
	if (is_vetoed(&entrant->pair))
		return false;
	entrant->merits = merits_of(&entrant->pair, tier);
	entrant->rule = NULL;
	for (const struct rule *rule = next_rule(m, NULL); rule;
	     rule = next_rule(m, rule), bit <<= 1) {
		if (rule->tier != tier || !rule->supports(&entrant->pair))
			continue;
		entrant->merits.rules |= bit;
		if (!entrant->rule)
			entrant->rule = rule;
	}
	return entrant->rule != NULL;
}

static bool is_no_worse(const struct merits *a, const struct merits *b)
{
	return a->scope >= b->scope && a->links >= b->links &&
	       a->values >= b->values && a->names >= b->names &&
	       !(b->rules & ~a->rules);
}

static bool beats(const struct merits *a, const struct merits *b)
{
	return (is_no_worse(a, b) && !is_no_worse(b, a)) ||
	       !IS_ON(ties_abstain);
}

static bool is_close(const struct merits *a, const struct merits *b)
{
	return a->scope == b->scope && a->links == b->links &&
	       a->values == b->values;
}

/* The only one of its candidates that can beat all the others; or NULL. */
static const struct entrant *front_runner(struct matcher *m,
					  struct node *before, enum tier tier,
					  struct entrants *all)
{
	struct nodes afters = neighbours_of(m, before, tier);
	size_t best = 0;

	for (size_t i = 0; i < afters.list.count; i++) {
		struct entrant entrant;

		if (!enter(m, before, afters.list.items[i], tier, &entrant))
			continue;
		VEC_ADD(&m->scratch, all->list, entrant);
		if (beats(&entrant.merits, &all->list.items[best].merits))
			best = all->list.count - 1;
	}
	return all->list.count ? &all->list.items[best] : NULL;
}

/*
 * Those in a crowded bucket were not weighed. They lose only if the pair has
 * the merit by which its own bucket was narrowed.
 */
static bool beats_the_crowd(const struct entrant *best, enum tier tier,
			    bool *is_close_call)
{
	unsigned sets =
		shared_narrowings(best->pair.before, best->pair.after, tier);
	unsigned merited = (best->merits.scope ? NARROWED_BY_MODULE : 0) |
			   (best->merits.links ? NARROWED_BY_LINK : 0);

	for (unsigned set = 0; set < 2 * NARROWED_BY_NAME; set++) {
		if (sets >> set & 1 && !(set & ~(merited | NARROWED_BY_NAME))) {
			*is_close_call |= (set & NARROWED_BY_NAME) != 0;
			return true;
		}
	}
	return false;
}

struct proposal contest(struct matcher *m, struct node *before, enum tier tier)
{
	struct entrants own = { 0 };
	const struct entrant *best = front_runner(m, before, tier, &own);
	struct proposal proposal = { .rule = NULL };
	struct nodes rivals;
	enum doubt doubt;

	if (!best || best->pair.after->partner ||
	    !beats_the_crowd(best, tier, &proposal.is_close))
		return proposal;
	for (const struct entrant *other = own.list.items;
	     other < own.list.items + own.list.count; other++) {
		if (other != best && !beats(&best->merits, &other->merits)) {
			watch(m, before, other->pair.after);
			watch(m, before, best->pair.after);
			return proposal;
		}
		proposal.is_close |= other != best &&
				     is_close(&best->merits, &other->merits);
	}
	rivals = neighbours_of(m, best->pair.after, tier);
	for (size_t i = 0; i < rivals.list.count; i++) {
		struct entrant other;

		if (rivals.list.items[i] == before ||
		    !enter(m, rivals.list.items[i], best->pair.after, tier,
			   &other))
			continue;
		if (!beats(&best->merits, &other.merits)) {
			watch(m, before, rivals.list.items[i]);
			return proposal;
		}
		proposal.is_close |= is_close(&best->merits, &other.merits);
	}
	proposal.pair = best->pair;
	doubt = doubt_of(&best->pair, best->rule);
	proposal.rule = doubt == DOUBT_FOUND ? NULL : best->rule;
	proposal.is_unchecked = doubt == DOUBT_OPEN;
	return proposal;
}
