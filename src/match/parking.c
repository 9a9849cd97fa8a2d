#include "match/parking.h"

/* How far the search for a free index has come in one old collection. */
struct search {
	size_t member;
	int64_t fresh;
};

/* The object, or the module around it, that is the item of the shifted list. */
static const struct node *shifted_item(const struct node *old)
{
	const struct node *newcomer = old->namesake->partner, *item = NULL;

	for (; old->parent; old = old->parent) {
		struct key key = addr_last_key(&old->addr);

		if (key.kind == KEY_INT &&
		    (!item ||
		     (newcomer &&
		      !key_equal(key, addr_last_key(&newcomer->addr)))))
			item = old;
		newcomer = newcomer ? newcomer->parent : NULL;
	}
	return item;
}

static int64_t past_the_end(const struct collection *collection, int64_t least)
{
	for (size_t i = 0; i < collection->members.list.count; i++) {
		struct key key =
			addr_last_key(&collection->members.list.items[i]->addr);

		if (key.kind == KEY_INT && key.index >= least &&
		    key.index < INT64_MAX / 2)
			least = key.index + 1;
	}
	return least;
}

/*
 * An object's place is free once it has left; a module's may keep some behind.
 */
static int64_t free_index(struct parking *parking, const struct node *item)
{
	const struct nodes *members = &item->siblings->members;
	struct search *search = MAP_ENSURE(
		&parking->next_free, BYTES_OF(item->siblings), struct search);

	while (item->change && search->member < members->list.count) {
		const struct node *left = members->list.items[search->member++];

		if (left->partner && !left->namesake &&
		    left->addr.key.kind == KEY_INT)
			return left->addr.key.index;
	}
	if (!search->fresh)
		search->fresh = past_the_end(item->namesake->siblings,
					     past_the_end(item->siblings, 1));
	return search->fresh++;
}

struct addr park(struct parking *parking, const struct node *old)
{
	struct arena *arena = parking->m->arena;
	const struct node *item = shifted_item(old);
	struct addr *place =
		MAP_ENSURE(&parking->places, BYTES_OF(item), struct addr);
	struct addr addr = old->addr;

	if (!place->module)
		*place = addr_with_last_key(arena, &item->addr,
					    INT_KEY(free_index(parking, item)));
	if (item == old)
		return *place;
	addr.module = module_join(arena, place->module, addr.module,
				  place->module->depth);
	return addr;
}
