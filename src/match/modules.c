#include "match/modules.h"

/* A module that goes on existing has only lost an object, unless it slides. */
static bool may_become(const struct node *old, const struct node *after)
{
	return (!old->namesake && !after->namesake) ||
	       (old->addr.module->depth == after->addr.module->depth &&
		module_shared_names(old->addr.module, after->addr.module) ==
			old->addr.module->depth &&
		is_counted(old) && is_counted(after));
}

void modules_vote(struct node *old, struct node *after)
{
	for (old = old->parent, after = after->parent;
	     old->parent && after->parent;
	     old = old->parent, after = after->parent) {
		if (!may_become(old, after))
			continue;
		if ((old->partner && old->partner != after) ||
		    (after->partner && after->partner != old)) {
			old->disputed = after->disputed = true;
			continue;
		}
		old->partner = after;
		after->partner = old;
	}
}

struct node *module_successor(struct matcher *m, const struct node *old)
{
	const struct collection *calls;
	struct key key = addr_last_key(&old->addr);
	struct node *after = old->partner;

	if (!old->parent)
		return old->namesake;
	if (old->disputed || after)
		return old->disputed || after->disputed ? NULL : after;
	calls = collection_in(m, module_successor(m, old->parent), &old->addr);
	after = collection_find(calls, key);
	/* The only instance of a call that gains or changes its kind of key. */
	if (!after && calls && !old->doomed && calls->members.list.count == 1 &&
	    old->siblings->members.list.count == 1 &&
	    addr_last_key(&calls->members.list.items[0]->addr).kind != key.kind)
		after = calls->members.list.items[0];
	return after && !after->partner && !after->disputed ? after : NULL;
}

bool same_block(const struct node *old, const struct node *successor,
		const struct node *after)
{
	return old->family == after->family ||
	       (after->parent == successor &&
		str_equal(old->addr.name, after->addr.name));
}
