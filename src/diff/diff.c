/*
 * Compares the content and the provider of each pair of instances, and makes a
 * delta for each that differs or moved, and for each instance without a
 * partner.
 *
 * Its declarations are in survey.h.
 */

#include "diff/history.h"
#include "move/collapse.h"

struct differ {
	struct route *route;
	const struct substitutions *substitutions;
	struct comparison comparison;
	bool is_substituted;	       /* in the pair at hand */
	const struct history *history; /* made when first needed */
};

/*
 * Whether a provider configured in the module `before` is now the one in
 * `after`, as when module.a.provider["..."] becomes module.b.provider["..."].
 * Something must have moved from the one call to the other, and no managed
 * instance may have stayed in `before`. If `after` was in use already, its
 * provider is a different configuration, which only an object that `moves` may
 * get.
 */
static bool followed_module(struct differ *d, const struct module *before,
			    const struct module *after, bool moves)
{
	const struct name *from, *to;

	if (!d->history)
		d->history = history_of(d->comparison.arena, d->route);
	from = call_name(d->history->catalog, before);
	to = call_name(d->history->catalog, after);
	return has_reached(d->history, from, to) && !from->is_kept &&
	       (moves || !to->is_kept);
}

/* Whether two providers mean the same, after `substitutions`. */
static bool same_provider(struct differ *d, struct provider a,
			  const struct provider *b, bool moves,
			  const struct substitutions *substitutions)
{
	provider_substitute(d->comparison.scratch, substitutions, &a);
	return providers_are_alike(&a, b) && key_equal(a.key, b->key) &&
	       (module_equal(a.module, b->module) ||
		followed_module(d, a.module, b->module, moves));
}

static void compare(struct differ *d, const struct instance *before,
		    const struct instance *after)
{
	struct addr from = instance_addr(before), to = instance_addr(after);
	bool moves = !addr_equal(&from, &to);

	content_compare(&d->comparison, before, after);
	for (size_t i = 0; i < before->object_count && i < after->object_count;
	     i++) {
		const struct object *a = before->objects[i],
				    *b = after->objects[i];

		if (str_equal(object_provider(a), object_provider(b)) ||
		    same_provider(d, *a->provider, b->provider, moves, NULL))
			continue;
		d->is_substituted = same_provider(d, *a->provider, b->provider,
						  moves, d->substitutions);
		comparison_add_providers(&d->comparison, a, b);
		return;
	}
}

/*
 * Add a delta with the differences found since the last call, unless there is
 * nothing to report.
 */
static void add_delta(struct differ *d, const struct instance *from,
		      const struct instance *to)
{
	struct comparison *c = &d->comparison;
	struct delta delta = { .from = from,
			       .to = to,
			       .changed = c->found.items,
			       .changed_count = c->found.count,
			       .is_substituted = d->is_substituted };

	if (from)
		delta.from_addr = instance_addr(from);
	if (to)
		delta.to_addr = instance_addr(to);
	if (delta.changed_count || !from != !to ||
	    (from && (is_transfer_route(d->route) ||
		      !addr_equal(&delta.from_addr, &delta.to_addr))))
		VEC_ADD(c->arena, d->route->diff.deltas, delta);
	d->is_substituted = false;
	memset(&c->found, 0, sizeof(c->found));
	arena_reset(c->scratch);
}

/*
 * The forgotten first, and then by old address, or else by new. At one address,
 * an addition comes last.
 */
static int compare_deltas(const void *left, const void *right)
{
	const struct delta *a = left, *b = right;
	int order = addr_compare(a->from ? &a->from_addr : &a->to_addr,
				 b->from ? &b->from_addr : &b->to_addr);

	if (a->is_forgotten != b->is_forgotten)
		return b->is_forgotten - a->is_forgotten;
	return order ? order : !a->from - !b->from;
}

static bool is_unchanged(const struct delta *delta)
{
	return delta->from && delta->to && !delta->changed_count;
}

/*
 * For --collapse: where an entire module or resource moved unchanged, replace
 * the deltas of its instances by one.
 */
static void collapse(struct arena *arena, const struct state *const *states,
		     struct diff *diff)
{
	struct collapser *collapser = collapser_new(arena);
	struct map written = { .arena = arena };
	size_t kept = 0;

	for (enum side side = BEFORE; side <= AFTER; side++) {
		for (size_t i = 0; i < states[side]->instance_count; i++) {
			struct addr addr =
				instance_addr(&states[side]->instances[i]);

			collapser_count(collapser, &addr, side);
		}
	}
	VEC_EACH_PTR (const struct delta *delta, diff->deltas)
		if (is_unchanged(delta))
			collapser_note(collapser, &delta->from_addr,
				       &delta->to_addr);
	VEC_EACH_PTR (struct delta *delta, diff->deltas) {
		size_t group = 0;

		if (is_unchanged(delta))
			group = collapser_widen(collapser, &delta->from_addr,
						&delta->to_addr);
		delta->is_collapsed = group > 0;
		if (!group || map_add(&written, BYTES_OF(group)))
			diff->deltas.items[kept++] = *delta;
	}
	diff->deltas.count = kept;
}

/*
 * Whether nothing changed but the address, and perhaps the provider as asked.
 */
static bool is_pure_move(const struct delta *delta)
{
	return delta->from && delta->to &&
	       delta->changed_count == delta->is_substituted;
}

void route_compare(struct arena *arena, struct survey *survey,
		   struct route *route)
{
	const struct state *states[] = { route->ends[BEFORE]->states[BEFORE],
					 route->ends[AFTER]->states[AFTER] };
	bool comes_or_goes = route->ends[BEFORE]->name.ptr &&
			     (state_is_blank(states[BEFORE]) ||
			      state_is_blank(states[AFTER]));
	struct arena scratch = { 0 };
	struct differ d = { .route = route,
			    .substitutions = survey->options.substitutions,
			    .comparison = { .arena = arena,
					    .scratch = &scratch,
					    .secrets = survey->secrets,
					    .with_values =
						    survey->options.values } };

	if (!is_transfer_route(route))
		VEC_EACH (const struct instance *gone,
			  route->ends[BEFORE]->forgotten)
			VEC_ADD(arena, route->diff.deltas,
				(struct delta){ .from = gone,
						.from_addr =
							instance_addr(gone),
						.is_forgotten = true });
	VEC_EACH_PTR (const struct instance_pair *pair, route->pairs) {
		if (pair->before && pair->after)
			compare(&d, pair->before, pair->after);
		add_delta(&d, pair->before, pair->after);
	}
	VEC_SORT(route->diff.deltas, compare_deltas);
	if (!is_transfer_route(route) && !comes_or_goes)
		content_compare_states(&d.comparison, states[BEFORE],
				       states[AFTER]);
	add_delta(&d, NULL, NULL);
	arena_release(&scratch);
	if (survey->options.collapse)
		collapse(arena, states, &route->diff);
	survey->records += route->diff.deltas.count;
	VEC_EACH_PTR (const struct delta *delta, route->diff.deltas)
		survey->impure += !delta->is_forgotten && !is_pure_move(delta);
}
