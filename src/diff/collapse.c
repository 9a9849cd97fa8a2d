/* Finds the modules and resources that moved whole, for diff.h. */

#include "diff/diff.h"

/* The one place that instances of a module or resource went to unchanged. */
struct destination {
	const void *place;
	size_t count;
	bool written;
};

struct collapser {
	const struct pairing *pairing;
	/* how many instances each module holds, at any depth */
	size_t *sizes[2];
	struct destination *modules, *resources;
};

static size_t *measure_modules(struct arena *arena, const struct state *state)
{
	size_t *sizes = NEW(arena, size_t, state->module_count);

	for (size_t i = 0; i < state->resource_count; i++)
		for (const struct state_module *m = state->resources[i].home; m;
		     m = m->parent)
			sizes[m->position] +=
				state->resources[i].instance_count;
	return sizes;
}

static void arrive(struct destination *destination, const void *place)
{
	if (!destination->place)
		destination->place = place;
	destination->count += destination->place == place;
}

static struct destination *of_resource(const struct collapser *c,
				       const struct instance *before)
{
	return &c->resources[before->resource -
			     c->pairing->states[BEFORE]->resources];
}

static bool same_last_step(const struct module *a, const struct module *b)
{
	const struct step *left = &a->steps[a->depth - 1];
	const struct step *right = &b->steps[b->depth - 1];

	return str_equal(left->name, right->name) &&
	       key_equal(left->key, right->key);
}

static void count_move(struct collapser *c, const struct delta *move)
{
	const struct state_module *from = move->from->resource->home;
	const struct state_module *to = move->to->resource->home;

	if (!key_equal(move->from_addr.key, move->to_addr.key))
		return;
	/* Without keys, a record would mean the un-keyed instance alone. */
	if (move->from_addr.key.kind != KEY_NONE)
		arrive(of_resource(c, move->from), move->to->resource);
	if (!str_equal(move->from_addr.name, move->to_addr.name))
		return;
	for (; from->parent && to->parent;
	     from = from->parent, to = to->parent) {
		arrive(&c->modules[from->position], to);
		if (!same_last_step(from->path, to->path))
			break;
	}
}

/* Widen a move to the most that moved whole with it; NULL if nothing did. */
static struct destination *widen(const struct collapser *c, struct delta *move)
{
	struct destination *widest = of_resource(c, move->from);
	const struct resource *resource = widest->place;

	if (resource && widest->count == move->from->resource->instance_count &&
	    widest->count == resource->instance_count) {
		move->from_addr = move->from->resource->addr;
		move->to_addr = resource->addr;
	} else {
		widest = NULL;
	}
	for (const struct state_module *m = move->from->resource->home; m;
	     m = m->parent) {
		struct destination *whole = &c->modules[m->position];
		const struct state_module *to = whole->place;

		if (to && whole->count == c->sizes[BEFORE][m->position] &&
		    whole->count == c->sizes[AFTER][to->position]) {
			widest = whole;
			move->from_addr = addr_of_module(m->path);
			move->to_addr = addr_of_module(to->path);
		}
	}
	return widest;
}

void diff_collapse(struct arena *arena, const struct pairing *pairing,
		   struct diff *diff)
{
	const struct state *before = pairing->states[BEFORE];
	struct collapser c = {
		.pairing = pairing,
		.sizes = { measure_modules(arena, before),
			   measure_modules(arena, pairing->states[AFTER]) },
		.modules = NEW(arena, struct destination, before->module_count),
		.resources =
			NEW(arena, struct destination, before->resource_count),
	};
	size_t kept = 0;

	for (size_t i = 0; i < diff->deltas.count; i++)
		if (is_pure_move(&diff->deltas.items[i]))
			count_move(&c, &diff->deltas.items[i]);
	for (size_t i = 0; i < diff->deltas.count; i++) {
		struct delta delta = diff->deltas.items[i];
		struct destination *whole =
			is_pure_move(&delta) ? widen(&c, &delta) : NULL;

		if (!whole || !whole->written)
			diff->deltas.items[kept++] = delta;
		if (whole)
			whole->written = true;
	}
	diff->deltas.count = kept;
}
