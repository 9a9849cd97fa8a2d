/*
 * Checks the serials and lineages of new states before a push, and has edges.c
 * check their dependencies.
 */

#include "diff/pushable.h"

#include "diff/edges.h"

/* Such as " of network", if the states have names. */
static const char *of_state(const struct compared *compared, struct error *err)
{
	return compared->name.ptr ? arena_printf(err->arena, " of %.*s",
						 STR_ARG(compared->name))
				  : "";
}

/* The serial must rise by exactly one; it may stay if nothing moved. */
static void check_serial(const struct compared *compared, bool any_moved,
			 struct error *err)
{
	int64_t before = state_serial(compared->states[BEFORE]),
		after = state_serial(compared->states[AFTER]);

	if (after == before ? !any_moved
			    : after > before && after - 1 == before)
		return;
	if (after > before)
		error_refuse(
			err,
			"the serial%s rose from %lld to %lld, so a push could "
			"overwrite someone else's write; pass --keep-serial to "
			"every tfstate-rekey after the first",
			of_state(compared, err), (long long)before,
			(long long)after);
	else
		error_refuse(
			err,
			"the serial%s went from %lld to %lld, and a push needs it "
			"one higher; leave --keep-serial out of the first "
			"tfstate-rekey, and name the old state first",
			of_state(compared, err), (long long)before,
			(long long)after);
}

static struct str lineage_of(const struct state *state)
{
	return outline_get(state->document.top, TOP_LINEAGE);
}

/* A state that is newly created must not have the lineage of an old one. */
static void check_new_lineage(const struct survey *survey,
			      const struct compared *created, struct error *err)
{
	for (size_t i = 0; i < survey->count; i++) {
		const struct state *other = survey->compared[i].states[BEFORE];

		if (!state_is_blank(other) &&
		    str_equal(lineage_of(other),
			      lineage_of(created->states[AFTER])))
			error_refuse(
				err,
				"the new state%s has the lineage%s, and could be pushed over it; "
				"make it with tfstate-extract",
				of_state(created, err),
				of_state(&survey->compared[i], err));
	}
}

int pushable_check(const struct survey *survey, struct error *err)
{
	bool *any_moved = NEW(err->arena, bool, survey->count);

	VEC_EACH_PTR (const struct route *route, survey->routes)
		for (enum side side = BEFORE; side <= AFTER; side++)
			any_moved[route->ends[side] - survey->compared] |=
				route->diff.deltas.count > 0;
	for (size_t i = 0; i < survey->count; i++) {
		const struct compared *compared = &survey->compared[i];

		if (compared->name.ptr &&
		    state_is_blank(compared->states[BEFORE]))
			check_new_lineage(survey, compared, err);
		else if (!compared->name.ptr ||
			 !state_is_blank(compared->states[AFTER]))
			check_serial(compared, any_moved[i], err);
	}
	VEC_EACH_PTR (const struct route *route, survey->routes)
		edges_check(route, err);
	if (err->fault)
		err->hint =
			"check failed; do not push the new state, but make it again from a fresh pull, "
			"with no edit by hand";
	return error_status(err);
}
