/*
 * Finds free addresses for objects that will be destroyed, but whose own
 * address another object takes first. Serves park() of outcome.h.
 */
#include "match/outcome.h"

#include "base/decimal.h"
#include "move/compose.h"

/* The positions of one resource or module call, on both sides. */
struct list {
	int64_t past_the_end;
	/* Keys whose objects move away, and that the new list does not have. */
	VEC(struct key) vacated;
	size_t reused;
};

/* The instance, or the module instance, at one level of an address. */
static struct addr item_at(struct arena *arena, const struct addr *addr,
			   size_t level)
{
	return level < addr->module->depth
		       ? addr_of_module(
				 module_prefix(arena, addr->module, level + 1))
		       : *addr;
}

static struct list *list_of(struct matcher *m, const struct addr *item)
{
	struct arena *scratch = &m->scratch;
	struct addr whole = addr_whole(scratch, item);

	return MAP_ENSURE(&m->lists, addr_str(scratch, &whole), struct list);
}

static void note_positions(struct matcher *m, const struct node *node)
{
	const struct addr *addr = &node->change->addr;

	arena_reset(&m->scratch);
	for (size_t level = 0; level <= addr->module->depth; level++) {
		struct key key = key_at(addr, level);
		int64_t position = key.index;
		struct addr item;
		struct list *list;

		if (!is_position(key) || (key.kind == KEY_STRING &&
					  !decimal_to_int(key.text, &position)))
			continue;
		item = item_at(&m->scratch, addr, level);
		list = list_of(m, &item);
		if (position >= list->past_the_end && position < INT64_MAX / 2)
			list->past_the_end = position + 1;
		/* Not for a module instance, which may keep some objects. */
		if (level == addr->module->depth && node->side == BEFORE &&
		    node->partner && !node->namesake && !node->has_vanished)
			VEC_ADD(m->arena, list->vacated, key);
	}
}

/*
 * The level of the list that slid: the outermost index in which the newcomer's
 * old address differs from `addr`; else the innermost index.
 */
static size_t shifted_level(const struct addr *addr,
			    const struct addr *newcomer)
{
	size_t depth = addr->module->depth, found = SIZE_MAX;

	for (size_t level = depth + 1; level-- > 0;) {
		bool differs = newcomer->module->depth == depth &&
			       !key_equal(key_at(addr, level),
					  key_at(newcomer, level));

		if (is_position(key_at(addr, level)) &&
		    (found == SIZE_MAX || differs))
			found = level;
	}
	return found == SIZE_MAX ? depth : found;
}

/* A vacated key if there is one; else the next index, as text if `own` is. */
static struct key free_key(struct arena *arena, struct list *list,
			   struct key own)
{
	if (list->reused < list->vacated.count)
		return list->vacated.items[list->reused++];
	if (own.kind == KEY_STRING)
		return STRING_KEY(str_printf(arena, "%lld",
					     (long long)list->past_the_end++));
	return INT_KEY(list->past_the_end++);
}

struct addr park(struct matcher *m, const struct node *before)
{
	struct arena *arena = m->arena;
	const struct addr *addr = &before->change->addr;
	size_t level =
		shifted_level(addr, &before->namesake->partner->change->addr);
	struct addr item = item_at(arena, addr, level), *place;

	for (enum side side = BEFORE; !m->parked.count && side <= AFTER; side++)
		VEC_EACH (const struct node *object, m->objects[side])
			note_positions(m, object);
	place = MAP_ENSURE(&m->parked, addr_str(arena, &item), struct addr);
	if (!place->module)
		*place = addr_with_last_key(arena, &item,
					    free_key(arena, list_of(m, &item),
						     addr_last_key(&item)));
	return item.mode == MODE_MODULE
		       ? rebase(arena, *addr, item.module, place->module)
		       : *place;
}
