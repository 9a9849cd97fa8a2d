#include "match/by_place.h"

#include "match/leaders.h"
#include "match/modules.h"
#include "match/referrers.h"
#include "match/words.h"

/* An object that is linked to more paired ones is a hub, and no follower. */
#define MAX_LINKS 32

/* Levels of likeness between keys; each further key that fits adds one. */
enum {
	PIECE_OF_KEY = 128,
	WHOLE_KEY = 256
};

struct judge {
	struct matcher *m;
	const struct node *old;
	const struct node *successor; /* of its module, or NULL */
	const struct node *scope;     /* the nearest successor around it */
	struct node *same; /* what its module's move alone gives it */
	bool drifted;
	const struct id_link *links[MAX_LINKS];
	size_t link_count;
};

/* How natural a partner is, apart from its key; 0 if it cannot be one. */
static size_t fitness(const struct judge *j, const struct node *after)
{
	const struct node *old = j->old;

	if (same_block(old, j->successor, after)) {
		if (j->successor ? after->parent != j->successor
				 : after->parent->partner != NULL)
			return 0;
		return j->drifted || agrees(old, after) ? SIZE_MAX : 0;
	}
	if (j->drifted || stays(old) || stays(after) ||
	    after->family->waiting || !agrees(old, after))
		return 0;
	return (str_equal(old->addr.name, after->addr.name) ? SIZE_MAX / 2
							    : 1) +
	       after->kind->facts.list.count;
}

static void keep_fittest(const struct judge *j, struct nodes *pool)
{
	size_t best = 1, kept = 0;

	for (size_t i = 0; i < pool->list.count; i++) {
		size_t fit = fitness(j, pool->list.items[i]);

		if (fit > best)
			kept = 0;
		if (fit >= best) {
			best = fit;
			pool->list.items[kept++] = pool->list.items[i];
		}
	}
	pool->list.count = kept;
}

static bool changed_key(const struct node *old)
{
	return !str_equal(old->word, old->partner->word);
}

static size_t likeness(const struct id_link *link, const struct node *after)
{
	const struct node *leader = link->other->partner;
	size_t level = 0;

	/* Several followers of one leader cannot all take its key. */
	if (str_equal(leader->word, after->word))
		level = !link->shared	       ? WHOLE_KEY
			: after->slot != after ? PIECE_OF_KEY
					       : 0;
	else if (leader->slot && after->slot && !stays(after) &&
		 (keys_mention(after, leader->word) ||
		  has_piece(leader->word, after->word)))
		level = PIECE_OF_KEY;
	if (!level || !leader->slot)
		return level == WHOLE_KEY ? level : 0;
	for (leader = leader->slot->parent->slot; leader;
	     leader = leader->parent->slot)
		level += keys_mention(after, leader->word);
	return level;
}

static void choose_links(struct judge *j)
{
	const struct node *old = j->old;

	for (size_t i = 0; i < old->links.count; i++) {
		const struct id_link *link = &old->links.items[i];

		/*
		 * Where it has a place already, only a leader's new key can
		 * object.
		 */
		if (!link->other->partner ||
		    ((j->same || stays(old)) && !changed_key(link->other)))
			continue;
		if (j->link_count == MAX_LINKS) {
			j->link_count = 0;
			return;
		}
		j->links[j->link_count++] = link;
	}
}

static struct nodes gather_by_links(const struct judge *j,
				    const struct node *scope)
{
	struct nodes pool = { 0 };

	for (int partly = 0; partly <= 1 && !pool.list.count; partly++) {
		j->m->visit++;
		for (size_t i = 0; i < j->link_count; i++)
			if (partly || !j->links[i]->shared)
				words_find(j->m, scope, j->old,
					   j->links[i]->other->partner->word,
					   partly, &pool);
		keep_fittest(j, &pool);
		/*
		 * A whole key in another block is less than a piece in its own.
		 */
		if (!partly && pool.list.count && j->old->family->size[AFTER] &&
		    !same_block(j->old, j->successor, pool.list.items[0]))
			pool.list.count = 0;
	}
	return pool;
}

static void note_crossing(const struct judge *j, const struct node *leader,
			  struct verdict *verdict)
{
	const struct node *own = j->old->slot, *rival = NULL;
	const struct node *after = verdict->after->slot;

	if (!own || !leader->slot || !after)
		return;
	verdict->crossed = addr_last_key(&own->addr).kind ==
				   addr_last_key(&leader->slot->addr).kind &&
			   !str_equal(own->word, leader->word);
	rival = collection_find(leader->slot->siblings,
				addr_last_key(&own->addr));
	if (rival && rival->partner && rival->partner->slot)
		verdict->rivalled =
			collection_find(
				after->siblings,
				addr_last_key(&rival->partner->slot->addr)) !=
			NULL;
}

/* The objects that fit every reference as well as any object does. */
static struct nodes follow_references(struct judge *j, struct verdict *verdict)
{
	size_t best[MAX_LINKS] = { 0 }, top = 0, kept = 0;
	struct nodes pool = { 0 };

	choose_links(j);
	for (const struct node *scope = j->scope;
	     j->link_count && scope && !best[top]; scope = scope->parent) {
		pool = gather_by_links(j, scope);
		for (size_t i = 0; i < j->link_count; i++) {
			for (size_t n = 0; n < pool.list.count; n++) {
				size_t level = likeness(j->links[i],
							pool.list.items[n]);

				best[i] = level > best[i] ? level : best[i];
			}
			top = best[i] > best[top] ? i : top;
		}
	}
	for (size_t n = 0; best[top] && n < pool.list.count; n++) {
		size_t i = 0;

		while (i < j->link_count &&
		       likeness(j->links[i], pool.list.items[n]) == best[i])
			i++;
		if (i == j->link_count)
			pool.list.items[kept++] = pool.list.items[n];
	}
	pool.list.count = kept;
	verdict->conflict = best[top] && !kept;
	if (kept == 1) {
		verdict->after = pool.list.items[0];
		verdict->like = j->links[top]->other;
		verdict->by_reference = true;
		verdict->by_piece = best[top] < WHOLE_KEY;
		if (!verdict->by_piece)
			note_crossing(j, verdict->like, verdict);
	}
	return pool;
}

/* The objects that have a precedent's key, among its set of keys. */
static struct nodes follow_precedents(const struct judge *j,
				      const struct precedent *all, size_t count,
				      const struct node **like)
{
	struct nodes pool = { 0 };

	for (size_t i = 0; i < count; i++) {
		size_t kept = pool.list.count;

		for (const struct node *scope = j->scope;
		     scope && kept == pool.list.count; scope = scope->parent) {
			size_t first = kept, end = kept;

			j->m->visit++;
			words_find(j->m, scope, j->old, all[i].word, false,
				   &pool);
			for (size_t n = first; n < pool.list.count; n++) {
				struct node *after = pool.list.items[n];

				if (after->slot &&
				    after->slot->siblings->key_set ==
					    all[i].key_set &&
				    fitness(j, after))
					pool.list.items[end++] = after;
			}
			pool.list.count = end;
		}
		if (pool.list.count > kept && !*like)
			*like = all[i].leader;
	}
	keep_fittest(j, &pool);
	return pool;
}

static struct nodes follow_index(const struct judge *j,
				 const struct node **like)
{
	const struct node *slot = j->old->slot;
	struct nodes pool = { 0 };
	struct precedent unchanged;

	if (!slot)
		return pool;
	for (const struct node *scope = slot->parent; scope && !pool.list.count;
	     scope = scope->parent) {
		const struct precedents *known =
			precedents_for(j->m, scope, slot);

		if (known)
			pool = follow_precedents(j, known->list.items,
						 known->list.count, like);
	}
	if (pool.list.count || stays(j->old) || j->same || j->drifted ||
	    slot->siblings->members.list.count < 2)
		return pool;
	/*
	 * With no leader, a block that reappears with all its keys is a rename.
	 */
	unchanged =
		(struct precedent){ NULL, slot->word, slot->siblings->key_set };
	pool = follow_precedents(j, &unchanged, 1, like);
	if (pool.list.count && !pool.list.items[0]->kind->facts.list.count &&
	    addr_last_key(&slot->addr).kind == KEY_INT)
		pool.list.count = 0;
	return pool;
}

static bool holds(const struct nodes *pool, const struct node *node)
{
	for (size_t i = 0; i < pool->list.count; i++)
		if (pool->list.items[i] == node)
			return true;
	return false;
}

/* A leader without a key leaves only the new configuration to go by. */
static struct verdict follow_configuration(const struct judge *j)
{
	struct verdict verdict = { .by_reference = true, .by_piece = true };

	for (size_t i = 0; i < j->link_count; i++) {
		const struct id_link *link = j->links[i];
		struct nodes pool = { 0 };

		if (!link->holds || link->shared ||
		    link->other->partner->siblings->members.list.count > 1)
			continue;
		referrers_find(j->m, j->old, link->other->partner, &pool);
		keep_fittest(j, &pool);
		if (pool.list.count != 1)
			continue;
		if (verdict.after && verdict.after != pool.list.items[0])
			return (struct verdict){ 0 };
		verdict.after = pool.list.items[0];
		verdict.like = link->other;
	}
	return verdict;
}

static struct judge prepare(struct matcher *m, const struct node *old,
			    bool drifted)
{
	struct judge j = { .m = m, .old = old, .drifted = drifted };

	j.scope = j.successor = module_successor(m, old->parent);
	for (const struct node *module = old->parent; !j.scope;) {
		module = module->parent;
		j.scope = module_successor(m, module);
	}
	if (j.successor && j.successor != old->parent->namesake)
		j.same = collection_find(
			collection_in(m, j.successor, &old->addr),
			old->addr.key);
	if (j.same && (!is_free(j.same) || !fitness(&j, j.same)))
		j.same = NULL;
	return j;
}

struct verdict weigh_place(struct matcher *m, const struct node *old,
			   bool drifted)
{
	struct judge j = prepare(m, old, drifted);
	struct verdict verdict = { 0 };
	const struct node *leader = NULL;
	struct nodes referred, indexed;
	size_t shared = 0;

	if (j.same && old->slot != old)
		return (struct verdict){ .after = j.same, .by_module = true };
	arena_reset(&m->scratch);
	referred = follow_references(&j, &verdict);
	indexed = follow_index(&j, &leader);
	for (size_t i = 0; i < indexed.list.count; i++) {
		struct node *after = indexed.list.items[i];

		/* Leaders that disagree among themselves are no guide. */
		if (!str_equal(after->word, indexed.list.items[0]->word))
			return (struct verdict){ .conflict = true };
		if (referred.list.count && !holds(&referred, after))
			continue;
		verdict.after = shared++ ? NULL : after;
		verdict.by_index = true;
		verdict.like = leader ? leader : verdict.like;
	}
	if (verdict.conflict || (indexed.list.count && !shared) ||
	    (j.same && ((verdict.after && verdict.after != j.same) ||
			(referred.list.count && !holds(&referred, j.same)))))
		return (struct verdict){ .conflict = true };
	if (j.same)
		return (struct verdict){ .after = j.same, .by_module = true };
	if (!referred.list.count && !indexed.list.count && !drifted)
		return follow_configuration(&j);
	return verdict;
}
