/*
 * Combines moves by counting. A resource or module moves whole if all its
 * instances arrive, otherwise unchanged, in one place that has no others.
 */

#include "move/collapse.h"

#include "base/map.h"

/* A module instance or a whole resource, on one side. */
struct container {
	struct addr addr;
	/* The module instance around this one; NULL in the root module. */
	struct container *module;
	/* From 1, unique on its side. */
	size_t number;
	/* The resource instances inside, at any depth. */
	size_t size;
	/*
	 * The first container that an instance went to with the rest of its
	 * address unchanged, and how many instances went there.
	 */
	const struct container *destination;
	size_t arrived;
};

struct collapser {
	struct arena *arena;
	struct map containers[2];
	struct container *last[2];
	struct buf text;
};

struct collapser *collapser_new(struct arena *arena)
{
	struct collapser *c = NEW(arena, struct collapser, 1);

	c->arena = c->text.arena = arena;
	c->containers[BEFORE].arena = c->containers[AFTER].arena = arena;
	return c;
}

static struct container *container_at(struct collapser *c,
				      const struct addr *addr, enum side side)
{
	size_t depth = addr->module->depth - (addr->mode == MODE_MODULE);
	struct container *container;

	c->text.len = 0;
	addr_format(&c->text, addr);
	container = MAP_ENSURE(&c->containers[side], buf_str(&c->text),
			       struct container);
	if (container->number)
		return container;
	container->addr = *addr;
	container->number = c->containers[side].count;
	if (depth) {
		struct addr home = addr_of_module(addr_home(c->arena, addr));

		container->module = container_at(c, &home, side);
	}
	return container;
}

static struct container *resource_of(struct collapser *c,
				     const struct addr *addr, enum side side)
{
	struct addr whole = addr_whole(c->arena, addr);

	if (!c->last[side] || !addr_equal(&c->last[side]->addr, &whole))
		c->last[side] = container_at(c, &whole, side);
	return c->last[side];
}

void collapser_count(struct collapser *c, const struct addr *addr,
		     enum side side)
{
	for (struct container *in = resource_of(c, addr, side); in;
	     in = in->module)
		in->size++;
}

static void arrive(struct container *from, const struct container *to)
{
	if (!from->destination)
		from->destination = to;
	from->arrived += from->destination == to;
}

static bool same_last_step(const struct module *a, const struct module *b)
{
	const struct step *left = &a->steps[a->depth - 1];
	const struct step *right = &b->steps[b->depth - 1];

	return str_equal(left->name, right->name) &&
	       key_equal(left->key, right->key);
}

/*
 * Count the move for its resource, and then for each module around it, for as
 * long as the address inside that container stays the same.
 */
void collapser_note(struct collapser *c, const struct addr *from,
		    const struct addr *to)
{
	struct container *left = resource_of(c, from, BEFORE);
	const struct container *reached = resource_of(c, to, AFTER);

	if (!key_equal(from->key, to->key))
		return;
	/* A record without keys would mean the one un-keyed instance. */
	if (from->key.kind != KEY_NONE)
		arrive(left, reached);
	if (!str_equal(from->name, to->name) || changes_type(from, to))
		return;
	for (left = left->module, reached = reached->module; left && reached;
	     left = left->module, reached = reached->module) {
		arrive(left, reached);
		if (!same_last_step(left->addr.module, reached->addr.module))
			break;
	}
}

size_t collapser_widen(struct collapser *c, struct addr *from, struct addr *to)
{
	size_t widest = 0;

	for (const struct container *in = resource_of(c, from, BEFORE); in;
	     in = in->module) {
		if (!in->destination || in->arrived != in->size ||
		    in->arrived != in->destination->size)
			continue;
		widest = in->number;
		*from = in->addr;
		*to = in->destination->addr;
	}
	return widest;
}
