#include "migrate/attempt.h"

#include "addr/parts.h"
#include "diff/pairing.h"
#include "migrate/transfer.h"
#include "plan/join.h"
#include "state/join.h"

struct changes records_apart(struct migration *m, struct arena *arena,
			     const struct changes *joined)
{
	return m->directories.count > 1
		       ? changes_out_of_parts(arena, joined, &m->names)
		       : *joined;
}

static void join(struct attempt *attempt, const struct copy *copies)
{
	struct plan *plans = NEW(&attempt->arena, struct plan, attempt->count);
	struct states states = { 0 };

	for (size_t i = 0; i < attempt->count; i++) {
		plans[i] = attempt->rehearsals[i].plan;
		VEC_ADD(&attempt->arena, states.list, &copies[i].state);
		attempt->has_refreshed &= attempt->rehearsals[i].has_refreshed;
	}
	attempt->plan = attempt->count > 1 ? plan_join(&attempt->arena, plans,
						       attempt->count)
					   : *plans;
	attempt->state = attempt->count > 1
				 ? state_join_apart(&attempt->arena, &states)
				 : copies->state;
}

struct attempt *attempt_make(struct migration *m, const struct party *party,
			     struct changes moves, bool refresh)
{
	struct attempt *attempt = NEW(m->arena, struct attempt, 1);
	struct copy *copies = NEW(&attempt->arena, struct copy, party->count);
	struct changes records = records_apart(m, &attempt->arena, &moves);
	int status =
		copies_by_records(m, &attempt->arena, party, &records, copies);

	/* The copies that count are made again at the end, and warn then. */
	m->err->warnings.count = 0;
	attempt->moves = moves;
	attempt->has_refreshed = true;
	attempt->count = party->count;
	attempt->rehearsals = NEW(m->arena, struct rehearsal, party->count);
	for (size_t i = 0; status == 0 && i < party->count; i++)
		status = rehearse(m, &party->remotes[i], &copies[i], refresh,
				  &attempt->rehearsals[i]);
	if (status < 0) {
		attempt_release(attempt);
		return NULL;
	}
	join(attempt, copies);
	return attempt;
}

void attempt_release(struct attempt *attempt)
{
	if (!attempt)
		return;
	arena_release(&attempt->arena);
	for (size_t i = 0; i < attempt->count; i++)
		arena_release(&attempt->rehearsals[i].arena);
}

/* By position in `state`, what its plan does to each instance. */
static const enum action *actions_of(struct arena *arena,
				     const struct state *state,
				     const struct plan *plan)
{
	enum action *actions = NEW(arena, enum action, state->instance_count);

	for (size_t i = 0; i < state->instance_count; i++)
		actions[i] = ACTION_OTHER;
	for (size_t i = 0; i < plan->count; i++) {
		const struct planned *change = &plan->changes[i];
		const struct instance *instance =
			state_find_instance(state, planned_source(change));

		if (instance && !change->deposed.len &&
		    change->addr.mode == MODE_MANAGED)
			actions[instance_position(state, instance)] =
				change->action;
	}
	return actions;
}

/* If a list slides once the object has left it, its plan shows no deletion there. */
static bool has_left(enum action here, enum action there)
{
	if (here == ACTION_DELETE)
		return there == ACTION_KEEP || there == ACTION_UPDATE;
	return (here == ACTION_UPDATE || here == ACTION_REPLACE) &&
	       there == ACTION_KEEP;
}

static void add_half_made(struct migration *m, const struct party *party,
			  const struct attempt *first, const size_t ends[2],
			  struct changes *found)
{
	const struct state *from = &party->remotes[ends[BEFORE]].pulled,
			   *to = &party->remotes[ends[AFTER]].pulled;
	struct arena work = { 0 };
	const enum action *here = actions_of(
				  &work, from,
				  &first->rehearsals[ends[BEFORE]].plan),
			  *there = actions_of(
				  &work, to,
				  &first->rehearsals[ends[AFTER]].plan);
	struct pairing pairing = pairing_make(&work, from, to, false);

	for (size_t i = 0; i < from->instance_count; i++) {
		const struct instance *copy = pairing.partners[BEFORE][i];
		struct addr *addrs;

		if (!copy ||
		    !has_left(here[i], there[instance_position(to, copy)]) ||
		    !is_copy_of(&work, from, &from->instances[i], copy))
			continue;
		addrs = NEW(m->arena, struct addr, 2);
		addrs[BEFORE] = addr_into_part(
			m->arena, instance_addr(&from->instances[i]),
			ends[BEFORE]);
		addrs[AFTER] = addr_into_part(m->arena, instance_addr(copy),
					      ends[AFTER]);
		VEC_ADD(m->arena, found->list,
			(struct change){ .action = STR("move"),
					 .from = &addrs[BEFORE],
					 .to = &addrs[AFTER],
					 .why = STR("\"copied\"") });
	}
	arena_release(&work);
}

struct changes find_half_made(struct migration *m, const struct party *party,
			      const struct attempt *first)
{
	struct changes found = { 0 };

	for (size_t i = 0; i < party->count * party->count; i++) {
		size_t ends[] = { i / party->count, i % party->count };

		if (ends[BEFORE] != ends[AFTER])
			add_half_made(m, party, first, ends, &found);
	}
	return found;
}
