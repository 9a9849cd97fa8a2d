/*
 * Infers where each old module instance went from where its resource instances
 * went. The checks of dependencies (carried.c) and of providers (diff.c) need
 * that, because both name modules.
 */

#include "diff/departures.h"

/* A map key such as "module.b@3": old module instance 3 reached module.b. */
static struct str module_key(struct departures *d,
			     const struct state_module *from,
			     const struct module *to, size_t depth)
{
	module_call_name(&d->key, to, depth);
	buf_putc(&d->key, '@');
	buf_add_int(&d->key, (int64_t)from->position);
	return buf_str(&d->key);
}

/* A map key such as "module.b<module.a": the call module.a reached module.b. */
static struct str call_key(struct departures *d, const struct module *from,
			   const struct module *to, size_t depth)
{
	module_call_name(&d->key, to, depth);
	buf_putc(&d->key, '<');
	buf_add(&d->key, module_call_name(&d->name, from, from->depth));
	return buf_str(&d->key);
}

/*
 * Record that something from `from` is now under `to`, and so under each call
 * around `to`.
 */
static void note_arrival(struct departures *d, const struct state_module *from,
			 const struct module *to)
{
	for (size_t depth = to->depth;
	     depth && map_add(&d->arrivals, module_key(d, from, to, depth));
	     depth--)
		map_add(&d->arrivals, call_key(d, from->path, to, depth));
}

/*
 * Take one pair as evidence for each module around the old instance. The old
 * and the new path are walked outwards in step. So
 * module.a.module.b.t.x -> module.c.module.d.t.x says that module.a.module.b
 * went to module.c.module.d, and that module.a went to module.c. An instance
 * that is still within a call says that the call stayed.
 */
static void note_pair(struct departures *d, const struct instance *before,
		      const struct instance *after)
{
	const struct resource *resource = before->resource;
	const struct module *from = resource->addr.module;
	const struct state_module *new_module = after->resource->home;
	const struct module *to = new_module->path;
	bool is_managed = resource->addr.mode == MODE_MANAGED;
	bool is_ambiguous = identical_of(d->pairing, BEFORE, before) != NULL;
	/* A data source that stays is only left over, and is read anew. */
	bool counts = !is_ambiguous && (is_managed || !module_equal(from, to));

	for (const struct state_module *m = resource->home; m->parent;
	     m = m->parent) {
		struct departure *departure = &d->by_position[m->position];
		bool is_within =
			module_shared_names(m->path, to) == m->path->depth;
		const struct module *place =
			is_within ? m->path : new_module->path;

		note_arrival(d, m, to);
		if (is_managed && !is_ambiguous && module_same_call(from, to))
			map_add(&d->kept_calls,
				module_call_name(&d->name, from,
						 m->path->depth));
		if (counts && !departure->to)
			departure->to = place;
		departure->is_unclear |=
			counts ? !module_same_call(departure->to, place)
			       : is_ambiguous && is_managed;
		/*
		 * The instance went deeper into the same call. It may have gone
		 * alone, or its whole module instance may have.
		 */
		departure->is_unclear |=
			counts && is_within &&
			!module_same_call(new_module->path, m->path);
		new_module =
			new_module->parent ? new_module->parent : new_module;
	}
}

struct departures *departures_find(struct arena *arena,
				   const struct pairing *pairing)
{
	const struct state *state = pairing->states[BEFORE];
	struct departures *d = NEW(arena, struct departures, 1);

	d->pairing = pairing;
	d->by_position = NEW(arena, struct departure, state->module_count);
	d->arrivals.arena = d->kept_calls.arena = arena;
	d->name.arena = d->key.arena = arena;
	for (size_t i = 0; i < state->instance_count; i++)
		if (pairing->partners[BEFORE][i])
			note_pair(d, &state->instances[i],
				  pairing->partners[BEFORE][i]);
	for (size_t i = 0; i < state->module_count; i++)
		d->by_position[i].is_unclear |= !d->by_position[i].to;
	return d;
}

bool module_reached(struct departures *d, const struct state_module *from,
		    const struct module *to)
{
	return map_get(&d->arrivals, module_key(d, from, to, to->depth)) !=
	       NULL;
}

bool call_reached(struct departures *d, const struct module *from,
		  const struct module *to)
{
	return map_get(&d->arrivals, call_key(d, from, to, to->depth)) != NULL;
}

bool call_is_kept(struct departures *d, const struct module *call)
{
	return map_get(&d->kept_calls,
		       module_call_name(&d->name, call, call->depth)) != NULL;
}
