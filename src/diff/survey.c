/*
 * Compares several states at once. All the old states are joined into one, and
 * so are all the new ones, so that one pairing finds an instance whichever
 * state it went to. The pairs are then sorted into routes by source and
 * destination, such as app -> app and app -> network, and diff.c compares the
 * pairs of each route.
 */

#include "diff/survey.h"

#include "state/duplicates.h"

/* All the states of one side as one, without what is to be forgotten. */
static const struct state *view_of(struct arena *arena,
				   const struct survey *survey, enum side side)
{
	struct states parts = { 0 };
	struct state joined;

	for (size_t i = 0; i < survey->count; i++) {
		const struct compared *compared = &survey->compared[i];
		const struct state *state = compared->states[side];

		VEC_ADD(arena, survey->secrets->states, state);
		if (side == BEFORE && compared->forgotten.count)
			state = state_without(arena, state,
					      &compared->forgotten);
		VEC_ADD(arena, parts, state);
	}
	if (parts.count == 1)
		return parts.items[0];
	joined = state_join_apart(arena, &parts);
	return arena_copy(arena, &joined, sizeof(joined));
}

/* Find or make a route. `numbers` has the index of each, counted from 1. */
static struct route *route_between(struct survey *survey, struct map *numbers,
				   size_t from, size_t to)
{
	struct route route = { .ends = { &survey->compared[from],
					 &survey->compared[to] } };
	size_t *number = MAP_ENSURE(numbers, BYTES_OF(route.ends), size_t);

	if (!*number) {
		VEC_ADD(numbers->arena, survey->routes, route);
		*number = survey->routes.count;
	}
	return &survey->routes.items[*number - 1];
}

/* Add a pair from the views to its route, as the states themselves have it. */
static void add_pair(struct survey *survey, struct map *numbers,
		     const struct instance *before,
		     const struct instance *after, const void *identical)
{
	struct route *route = route_between(
		survey, numbers, instance_part(before ? before : after),
		instance_part(after ? after : before));

	VEC_ADD(numbers->arena, route->pairs,
		(struct instance_pair){ instance_original(before),
					instance_original(after), identical });
}

static int compare_routes(const void *left, const void *right)
{
	const struct route *a = left, *b = right;
	int order = ORDER(a->ends[BEFORE], b->ends[BEFORE]);

	if (!order)
		order = ORDER(is_transfer_route(a), is_transfer_route(b));
	return order ? order : ORDER(a->ends[AFTER], b->ends[AFTER]);
}

struct survey survey_make(struct arena *arena, const struct compared *compared,
			  size_t count, struct survey_options options)
{
	struct survey survey = { .compared = compared,
				 .count = count,
				 .options = options,
				 .secrets =
					 NEW(arena, struct known_secrets, 1) };
	const struct state *before = view_of(arena, &survey, BEFORE);
	const struct state *after = view_of(arena, &survey, AFTER);
	struct map numbers = { .arena = arena };

	survey.whole = pairing_make(arena, before, after, options.retypes);
	for (size_t i = 0; i < count; i++)
		route_between(&survey, &numbers, i, i);
	for (size_t i = 0; i < before->instance_count; i++)
		add_pair(&survey, &numbers, &before->instances[i],
			 survey.whole.partners[BEFORE][i],
			 survey.whole.identical[i]);
	for (size_t i = 0; i < after->instance_count; i++)
		if (!survey.whole.partners[AFTER][i])
			add_pair(&survey, &numbers, NULL, &after->instances[i],
				 NULL);
	VEC_SORT(survey.routes, compare_routes);
	VEC_EACH_PTR (struct route *route, survey.routes)
		route_compare(arena, &survey, route);
	return survey;
}

static const char *place_text(const struct survey *survey, struct arena *arena,
			      const struct instance *instance)
{
	struct addr addr = instance_addr(instance_original(instance));

	return arena_printf(
		arena, "%s of %.*s", addr_text(arena, &addr),
		STR_ARG(survey->compared[instance_part(instance)].name));
}

int survey_check_duplicates(const struct survey *survey, struct error *err)
{
	const struct state *all = survey->whole.states[AFTER];
	const struct instance **old = survey->whole.partners[AFTER];
	struct duplicates duplicates = { 0 };

	if (survey->count > 1)
		duplicates = duplicates_find(err->arena, all);
	VEC_EACH_PTR (const struct duplicate_pair *pair, duplicates) {
		const struct instance *a =
			old[instance_position(all, pair->first)];
		const struct instance *b =
			old[instance_position(all, pair->second)];

		/* Two instances that were in one old state are two objects. */
		if (!a || !b || instance_part(a) != instance_part(b))
			error_refuse(
				err,
				"check failed: one object is in two states, as %s and as %s; forget one",
				place_text(survey, err->arena, pair->first),
				place_text(survey, err->arena, pair->second));
	}
	return error_status(err);
}
