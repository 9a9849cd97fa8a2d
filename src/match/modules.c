#include "match/modules.h"

/* A module that goes on existing has only lost an object, unless it slides. */
static bool may_become(const struct node *old, const struct node *new)
{
	return (!old->namesake && !new->namesake) ||
	       (old->addr.module->depth ==
			new->addr.module->depth &&module_shared_names(
				old->addr.module, new->addr.module) ==
			old->addr.module->depth &&is_counted(old) &&
		is_counted(new));
}

void modules_vote(struct node *old, struct node *new)
{
	for (old = old->parent, new = new->parent; old->parent &&new->parent;
	     old = old->parent, new = new->parent) {
		if (!may_become(old, new))
			continue;
		if ((old->partner && old->partner != new) ||
		    (new->partner &&new->partner != old)) {
			old->disputed = new->disputed = true;
			continue;
		}
		old->partner = new;
		new->partner = old;
	}
}

struct node *module_successor(struct matcher *m, const struct node *old)
{
	const struct collection *calls;
	struct key key = addr_last_key(&old->addr);
	struct node *new = old->partner;

	if (!old->parent)
		return old->namesake;
	if (old->disputed || new)
		return old->disputed || new->disputed ? NULL : new;
	calls = collection_in(m, module_successor(m, old->parent), &old->addr);
	new = collection_find(calls, key);
	/* The only instance of a call that gains or changes its kind of key. */
	if (!new &&calls && !old->doomed && calls->members.list.count == 1 &&
	    old->siblings->members.list.count == 1 &&
	    addr_last_key(&calls->members.list.items[0]->addr).kind != key.kind)
		new = calls->members.list.items[0];
	return new && !new->partner && !new->disputed ? new : NULL;
}

bool same_block(const struct node *old, const struct node *successor,
		const struct node *new)
{
	return old->family == new->family ||
	       (new->parent ==
		successor &&str_equal(old->addr.name, new->addr.name));
}
