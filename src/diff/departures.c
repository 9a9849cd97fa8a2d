#include "diff/departures.h"

static struct str module_sign(struct departures *d,
			      const struct state_module *from,
			      const struct module *to, size_t depth)
{
	module_call_name(&d->sign, to, depth);
	buf_putc(&d->sign, '@');
	buf_add_int(&d->sign, (int64_t)from->position);
	return buf_str(&d->sign);
}

static struct str call_sign(struct departures *d, const struct module *from,
			    const struct module *to, size_t depth)
{
	module_call_name(&d->sign, to, depth);
	buf_putc(&d->sign, '<');
	buf_add(&d->sign, module_call_name(&d->name, from, from->depth));
	return buf_str(&d->sign);
}

static void note_arrival(struct departures *d, const struct state_module *from,
			 const struct module *to)
{
	for (size_t depth = to->depth;
	     depth && map_add(&d->arrivals, module_sign(d, from, to, depth));
	     depth--)
		map_add(&d->arrivals, call_sign(d, from->path, to, depth));
}

static void note_pair(struct departures *d, const struct instance *before,
		      const struct instance *after)
{
	const struct resource *resource = before->resource;
	const struct module *from = resource->addr.module;
	const struct state_module *image = after->resource->home;
	const struct module *to = image->path;
	bool is_managed = resource->addr.mode == MODE_MANAGED;
	bool is_twin = twins_of(d->pairing, BEFORE, before) != NULL;
	/* A data source that stays is only left over, and is read anew. */
	bool counts = !is_twin && (is_managed || !module_equal(from, to));

	for (const struct state_module *m = resource->home; m->parent;
	     m = m->parent) {
		struct departure *departure = &d->by_position[m->position];
		bool is_within =
			module_shared_names(m->path, to) == m->path->depth;
		const struct module *place = is_within ? m->path : image->path;

		note_arrival(d, m, to);
		if (is_managed && !is_twin && module_same_call(from, to))
			map_add(&d->kept_calls,
				module_call_name(&d->name, from,
						 m->path->depth));
		if (counts && !departure->to)
			departure->to = place;
		departure->is_unclear |=
			counts ? !module_same_call(departure->to, place)
			       : is_twin && is_managed;
		/* It went further in: by itself, or with all its module instance. */
		departure->is_unclear |=
			counts && is_within &&
			!module_same_call(image->path, m->path);
		image = image->parent ? image->parent : image;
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
	d->name.arena = d->sign.arena = arena;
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
	return map_get(&d->arrivals, module_sign(d, from, to, to->depth)) !=
	       NULL;
}

bool call_reached(struct departures *d, const struct module *from,
		  const struct module *to)
{
	return map_get(&d->arrivals, call_sign(d, from, to, to->depth)) != NULL;
}

bool call_is_kept(struct departures *d, const struct module *call)
{
	return map_get(&d->kept_calls,
		       module_call_name(&d->name, call, call->depth)) != NULL;
}
