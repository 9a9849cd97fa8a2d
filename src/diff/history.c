/* Goes through the pairs once, and notes what each says about the names. */

#include "diff/history.h"

static struct meaning *meaning_at(struct history *h,
				  const struct state_module *scope,
				  const struct name *name)
{
	const void *key[] = { scope, name };

	return MAP_ENSURE(&h->meanings, BYTES_OF(key), struct meaning);
}

const struct meaning *meaning_of(const struct history *h,
				 const struct state_module *scope,
				 const struct name *name)
{
	static const struct meaning nothing;
	const void *key[] = { scope, name };
	const struct meaning *meaning = map_get(&h->meanings, BYTES_OF(key));

	return meaning ? meaning : &nothing;
}

/* Note for has_reached(), and return whether that is news. */
static bool reach(struct history *h, const void *origin,
		  const struct name *place)
{
	const void *key[] = { origin, place };

	return map_add(&h->arrivals, BYTES_OF(key));
}

bool has_reached(const struct history *h, const void *origin,
		 const struct name *place)
{
	const void *key[] = { origin, place };

	return map_get(&h->arrivals, BYTES_OF(key)) != NULL;
}

/*
 * Note that `name` refers to `pair`, which is now in the block `to`, in `scope`
 * and in each module around that. The map doubles as the set of outcomes that
 * are noted already; those keys are longer, so they cannot clash.
 */
static void add_meaning(struct history *h, const struct state_module *scope,
			const struct name *name,
			const struct instance_pair *pair, const struct name *to)
{
	for (; scope; scope = scope->parent) {
		const void *outcome[] = { scope, name, to, pair->identical };
		struct meaning *meaning;

		if (!map_add(&h->meanings, BYTES_OF(outcome)))
			return;
		meaning = meaning_at(h, scope, name);
		VEC_ADD(h->arena, meaning->pairs, pair);
	}
}

/* Find or make the departure of `module`, which is an instance of `call`. */
static struct departure *departure_of(struct history *h,
				      const struct state_module *module,
				      const struct name *call)
{
	struct departure *departure = MAP_ENSURE(
		&h->departures, BYTES_OF(module->position), struct departure);

	if (departure->module)
		return departure;
	departure->module = module;
	for (; module; module = module->parent) {
		struct meaning *meaning = meaning_at(h, module, call);

		VEC_ADD(h->arena, meaning->modules, departure);
	}
	return departure;
}

static void vote(struct departure *departure, const struct name *place)
{
	if (!departure->is_known)
		departure->to = place;
	departure->is_known = true;
	departure->is_disputed |= departure->to != place;
}

/*
 * Take one pair, which went from the block `from` to the block `to`, as
 * evidence for each module around it. The old and the new calls are walked
 * outwards in step. So module.a.module.b.t.x -> module.c.module.d.t.x says that
 * module.a.module.b went to module.c.module.d, and that module.a went to
 * module.c.
 */
static void note_modules(struct history *h, const struct instance_pair *pair,
			 const struct name *from, const struct name *to)
{
	const struct resource *resource = pair->before->resource;
	const struct module *before = resource->addr.module,
			    *after = pair->after->resource->addr.module;
	bool is_managed = resource->addr.mode == MODE_MANAGED;
	/* A data source that stays is only left over, and is read anew. */
	bool counts = !pair->identical &&
		      (is_managed || !module_equal(before, after));
	size_t shared = module_shared_names(before, after);
	const struct name *new_call = to->call;
	struct name *call = from->call;

	for (const struct state_module *m = resource->home; call;
	     m = m->parent, call = call->call) {
		struct departure *departure = departure_of(h, m, call);

		add_meaning(h, m->parent, call, pair, to);
		for (const struct name *around = to->call;
		     around && reach(h, m, around); around = around->call)
			reach(h, call, around);
		call->is_kept |= counts && is_managed && from->call == to->call;
		departure->is_disputed |= pair->identical && is_managed;
		/*
		 * An instance that is still within the call says first that the
		 * call stayed. If it went deeper, its second vote differs: its
		 * whole module instance may have gone there.
		 */
		if (counts && m->path->depth <= shared)
			vote(departure, call);
		if (counts)
			vote(departure, new_call);
		new_call = new_call ? new_call->call : NULL;
	}
}

static void note_pair(struct history *h, const struct instance_pair *pair)
{
	const struct resource *resource = pair->before->resource;
	struct name *from = block_name(h->catalog, &resource->addr);
	struct name *to = block_name(h->catalog, &pair->after->resource->addr);

	h->any_moved |= from != to;
	to->has_received |= from != to && !pair->identical;
	if (pair->identical)
		reach(h, pair->identical, to);
	add_meaning(h, resource->home, from, pair, to);
	note_modules(h, pair, from, to);
}

/* Whether two pairs say the same, as those of one resource usually do. */
static bool go_together(const struct instance_pair *a,
			const struct instance_pair *b)
{
	return a->before->resource == b->before->resource &&
	       a->after->resource == b->after->resource &&
	       a->identical == b->identical;
}

struct history *history_of(struct arena *arena, const struct route *route)
{
	const struct state *state = route->ends[BEFORE]->states[BEFORE];
	struct history *h = NEW(arena, struct history, 1);
	const struct instance_pair *last = NULL;

	h->arena = h->meanings.arena = h->arrivals.arena = arena;
	h->departures.arena = arena;
	h->pairs = &route->pairs;
	h->catalog = catalog_new(arena);
	for (size_t i = 1; !is_transfer_route(route) && i < state->module_count;
	     i++) {
		struct name *call =
			call_name(h->catalog, state->modules[i]->path);

		call->is_old_call = true;
		/* If nothing left, modules without instances count too. */
		if (route->pairs.count == state->instance_count)
			departure_of(h, state->modules[i], call);
	}
	VEC_EACH_PTR (const struct instance_pair *pair, route->pairs) {
		if (!pair->before || !pair->after ||
		    (last && go_together(last, pair)))
			continue;
		note_pair(h, pair);
		last = pair;
	}
	return h;
}
