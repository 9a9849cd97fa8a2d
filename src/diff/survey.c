/*
 * Compares several states at once. All the old states are joined into one, and
 * so are all the new ones, so that one pairing finds an instance whichever
 * state it went to. The pairs are then split into routes by source and
 * destination, such as app -> app and app -> network, and each route is diffed
 * like a single state.
 */

#include "diff/survey.h"

#include "addr/parts.h"
#include "state/duplicates.h"

struct surveyor {
	struct arena *arena;
	struct survey result;
	/* The old states without what is forgotten, and the new states. */
	struct states sides[2];
	/* By the numbers of the source and the destination. */
	struct map drafts;
	VEC(struct draft *) in_order;
	/*
	 * From an instance's position in the joined state to its position in
	 * its route.
	 */
	size_t *places[2];
};

/* A route, as its instances are gathered. */
struct draft {
	size_t ends[2];
	/* The same instances twice: in their own state, and in the joined. */
	struct instances own[2], of_joined[2];
};

static const struct state *copy_state(struct arena *arena, struct state state)
{
	return arena_copy(arena, &state, sizeof(state));
}

static const struct state *without_forgotten(struct arena *arena,
					     const struct compared *compared)
{
	const struct state *state = compared->states[BEFORE];
	const struct instances *forgotten = &compared->forgotten;
	struct instances kept = { 0 };
	size_t next = 0;

	if (!forgotten->count)
		return state;
	for (size_t i = 0; i < state->instance_count; i++) {
		if (next < forgotten->count &&
		    forgotten->items[next] == &state->instances[i])
			next++;
		else
			VEC_ADD(arena, kept, &state->instances[i]);
	}
	return copy_state(arena, state_excerpt(arena, state, &kept));
}

static struct draft *draft_between(struct surveyor *s, size_t from, size_t to)
{
	size_t ends[] = { from, to };
	void **known = map_at(&s->drafts, BYTES_OF(ends));

	if (!*known) {
		*known = arena_copy(s->arena,
				    &(struct draft){ .ends = { from, to } },
				    sizeof(struct draft));
		VEC_ADD(s->arena, s->in_order, (struct draft *)*known);
	}
	return *known;
}

/*
 * Add each instance of one side to the draft of its route. Joining keeps the
 * order of a state's instances, so counting them finds each one's original.
 */
static void sort_into_drafts(struct surveyor *s, enum side side)
{
	const struct pairing *whole = &s->result.whole;
	const struct state *joined = whole->states[side];
	size_t *next = NEW(s->arena, size_t, s->result.count);

	s->places[side] = NEW(s->arena, size_t, joined->instance_count);
	for (size_t i = 0; i < joined->instance_count; i++) {
		const struct instance *partner = whole->partners[side][i];
		size_t ends[2], part = instance_part(&joined->instances[i]);
		struct draft *draft;

		ends[side] = part;
		ends[!side] = partner ? instance_part(partner) : part;
		draft = draft_between(s, ends[BEFORE], ends[AFTER]);
		s->places[side][i] = draft->own[side].count;
		VEC_ADD(s->arena, draft->own[side],
			&s->sides[side].items[part]->instances[next[part]++]);
		VEC_ADD(s->arena, draft->of_joined[side],
			&joined->instances[i]);
	}
}

/* The part of the overall pairing that is in one route. */
static struct pairing pairing_of(struct surveyor *s, const struct draft *draft)
{
	const struct pairing *whole = &s->result.whole;
	struct pairing pairing = { 0 };

	for (enum side side = BEFORE; side <= AFTER; side++)
		pairing.states[side] = copy_state(
			s->arena,
			state_excerpt(s->arena,
				      s->sides[side].items[draft->ends[side]],
				      &draft->own[side]));
	for (enum side side = BEFORE; side <= AFTER; side++) {
		size_t count = draft->own[side].count;

		pairing.partners[side] =
			NEW(s->arena, const struct instance *, count);
		pairing.identical[side] = NEW(s->arena, const void *, count);
		for (size_t i = 0; i < count; i++) {
			const struct instance
				*own = draft->of_joined[side].items[i],
				*partner = partner_of(whole, side, own);

			pairing.identical[side][i] =
				identical_of(whole, side, own);
			if (partner)
				pairing.partners[side][i] =
					pairing.states[!side]->instances +
					s->places[!side][instance_position(
						whole->states[!side], partner)];
		}
	}
	return pairing;
}

static int compare_drafts(const void *left, const void *right)
{
	const size_t *a = (*(struct draft *const *)left)->ends,
		     *b = (*(struct draft *const *)right)->ends;
	int order = ORDER(a[BEFORE], b[BEFORE]);

	if (!order)
		order = ORDER(a[BEFORE] != a[AFTER], b[BEFORE] != b[AFTER]);
	return order ? order : ORDER(a[AFTER], b[AFTER]);
}

static void find_routes(struct surveyor *s, bool retypes)
{
	struct survey *result = &s->result;
	const struct state *joined[2];

	/* One state needs no joining and no excerpts. */
	if (result->count == 1) {
		result->whole =
			pairing_make(s->arena, s->sides[BEFORE].items[0],
				     s->sides[AFTER].items[0], retypes);
		VEC_ADD(s->arena, result->routes,
			(struct route){
				.ends = { result->compared, result->compared },
				.pairing = result->whole });
		return;
	}
	for (enum side side = BEFORE; side <= AFTER; side++)
		joined[side] = copy_state(
			s->arena, state_join_apart(s->arena, &s->sides[side]));
	result->whole =
		pairing_make(s->arena, joined[BEFORE], joined[AFTER], retypes);
	for (size_t i = 0; i < result->count; i++)
		draft_between(s, i, i);
	sort_into_drafts(s, BEFORE);
	sort_into_drafts(s, AFTER);
	VEC_SORT(s->in_order, compare_drafts);
	VEC_EACH (const struct draft *draft, s->in_order) {
		struct route route = { .pairing = pairing_of(s, draft) };

		for (enum side side = BEFORE; side <= AFTER; side++)
			route.ends[side] = &result->compared[draft->ends[side]];
		VEC_ADD(s->arena, result->routes, route);
	}
}

static void compare_route(struct surveyor *s, struct route *route,
			  struct survey_options options)
{
	const struct state *before = route->ends[BEFORE]->states[BEFORE],
			   *after = route->ends[AFTER]->states[AFTER];
	bool comes_or_goes = route->ends[BEFORE]->name.ptr &&
			     (state_is_blank(before) || state_is_blank(after));

	route->diff =
		diff_make(s->arena, &route->pairing,
			  &(struct diff_options){
				  .secrets = s->result.secrets,
				  .substitutions = options.substitutions,
				  .values = options.values,
				  .is_transfer = is_transfer_route(route),
				  .only_objects = is_transfer_route(route) ||
						  comes_or_goes });
	if (options.collapse)
		diff_collapse(s->arena, before, after, &route->diff);
	s->result.records += route->diff.deltas.count;
	VEC_EACH_PTR (const struct delta *delta, route->diff.deltas)
		s->result.impure += !is_pure_move(delta);
}

struct survey survey_make(struct arena *arena, const struct compared *compared,
			  size_t count, struct survey_options options)
{
	struct surveyor s = { .arena = arena,
			      .result = { .compared = compared,
					  .count = count },
			      .drafts = { .arena = arena } };
	struct known_secrets *secrets = NEW(arena, struct known_secrets, 1);

	s.result.secrets = secrets;
	for (size_t i = 0; i < count; i++) {
		VEC_ADD(arena, s.sides[BEFORE],
			without_forgotten(arena, &compared[i]));
		VEC_ADD(arena, s.sides[AFTER], compared[i].states[AFTER]);
		for (enum side side = BEFORE; side <= AFTER; side++)
			VEC_ADD(arena, secrets->states,
				compared[i].states[side]);
		s.result.records += compared[i].forgotten.count;
	}
	find_routes(&s, options.retypes);
	VEC_EACH_PTR (struct route *route, s.result.routes)
		compare_route(&s, route, options);
	return s.result;
}

static const char *place_text(const struct survey *survey, struct arena *arena,
			      const struct instance *instance)
{
	struct addr addr = addr_out_of_part(arena, instance_addr(instance));

	return arena_printf(
		arena, "%s of %.*s", addr_text(arena, &addr),
		STR_ARG(survey->compared[instance_part(instance)].name));
}

int survey_check_duplicates(const struct survey *survey, struct error *err)
{
	struct duplicates duplicates = { 0 };

	if (survey->count > 1)
		duplicates = duplicates_find(err->arena,
					     survey->whole.states[AFTER]);
	VEC_EACH_PTR (const struct duplicate_pair *pair, duplicates) {
		const struct pairing *all = &survey->whole;
		const struct instance *a = partner_of(all, AFTER, pair->first);
		const struct instance *b = partner_of(all, AFTER, pair->second);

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
