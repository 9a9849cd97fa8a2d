#include "match/leaders.h"

#include "match/modules.h"

/* Past this many different outcomes, an index is no evidence. */
#define MAX_PRECEDENTS 512

static struct str slot_sign(struct matcher *m, const struct node *scope,
			    const struct node *slot)
{
	return sign_of(m, scope, slot->siblings->key_set, slot->word);
}

static void add_step(struct matcher *m, const struct node *old,
		     const struct node *after)
{
	struct precedent precedent = { old, after->word,
				       after->siblings->key_set };

	for (const struct node *scope = old->parent; scope;
	     scope = scope->parent) {
		struct precedents *known =
			MAP_ENSURE(&m->leaders, slot_sign(m, scope, old),
				   struct precedents);

		if (known->list.count <= MAX_PRECEDENTS &&
		    map_add(&m->leaders, sign_of(m, known, precedent.key_set,
						 precedent.word)))
			VEC_ADD(m->arena, known->list, precedent);
	}
}

void precedents_add(struct matcher *m, const struct node *old)
{
	const struct node *after = old->partner;

	if (old->slot && after->slot &&
	    (old->slot == old || !old->slot->partner ||
	     old->slot->partner == after->slot))
		add_step(m, old->slot, after->slot);
	for (old = old->parent; old->parent; old = old->parent)
		if (old->slot == old && old->partner && !old->disputed &&
		    old->partner->slot == old->partner)
			add_step(m, old, old->partner);
}

const struct precedents *precedents_for(struct matcher *m,
					const struct node *scope,
					const struct node *slot)
{
	const struct precedents *known =
		map_get(&m->leaders, slot_sign(m, scope, slot));

	return known && known->list.count <= MAX_PRECEDENTS ? known : NULL;
}

/* The one instance of `calls` that the nearest precedents point to. */
static struct node *by_precedent(struct matcher *m, const struct node *old,
				 const struct collection *calls)
{
	for (const struct node *scope = old->parent; scope;
	     scope = scope->parent) {
		const struct precedents *known = precedents_for(m, scope, old);
		const struct precedent *found = NULL;

		for (size_t i = 0; known && i < known->list.count; i++) {
			if (known->list.items[i].key_set != calls->key_set)
				continue;
			if (found)
				return NULL;
			found = &known->list.items[i];
		}
		if (found)
			return collection_find(calls, STRING_KEY(found->word));
	}
	return NULL;
}

bool precedents_pair_modules(struct matcher *m)
{
	bool any = false;

	for (size_t i = 0; i < m->modules[BEFORE].list.count; i++) {
		struct node *old = m->modules[BEFORE].list.items[i],
			    *after = NULL;
		const struct collection *calls;

		if (old->slot != old || old->partner || old->namesake ||
		    old->disputed)
			continue;
		calls = collection_in(m, module_successor(m, old->parent),
				      &old->addr);
		if (calls)
			after = by_precedent(m, old, calls);
		if (!after || after->partner || after->namesake ||
		    after->disputed)
			continue;
		old->partner = after;
		after->partner = old;
		any = true;
	}
	return any;
}
