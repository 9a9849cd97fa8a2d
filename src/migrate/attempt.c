/*
 * One round of --match: make some moves on copies of the states, and plan
 * against those copies. Also finds the transfers that an interrupted run left
 * half made.
 */

#include "migrate/attempt.h"

#include "addr/parts.h"
#include "diff/pairing.h"
#include "migrate/transfer.h"
#include "plan/join.h"
#include "state/duplicates.h"

struct changes records_apart(struct migration *m, struct arena *arena,
			     const struct party *party,
			     const struct changes *joined)
{
	struct changes records;

	if (party->count == 1)
		return *joined;
	records = changes_out_of_parts(arena, joined, &m->names);
	for (size_t i = 0; i < party->count; i++)
		data_sources_follow(arena, &party->remotes[i].pulled,
				    m->names.items[i], &records);
	return records;
}

static void join(struct attempt *attempt, const struct copy *copies)
{
	struct plan *plans = NEW(&attempt->arena, struct plan, attempt->count);
	struct states states = { 0 };

	for (size_t i = 0; i < attempt->count; i++) {
		plans[i] = attempt->rehearsals[i].plan;
		VEC_ADD(&attempt->arena, states, &copies[i].state);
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
	struct changes records =
		records_apart(m, &attempt->arena, party, &moves);
	int status =
		copies_by_records(m, &attempt->arena, party, &records, copies);

	/*
	 * The copies that are pushed are made again at the end, and give the
	 * same warnings then.
	 */
	m->err->warnings.count = 0;
	attempt->moves = moves;
	attempt->has_refreshed = true;
	attempt->count = party->count;
	attempt->rehearsals = NEW(m->arena, struct rehearsal, party->count);
	if (status < 0 || party_rehearse(m, party, copies, refresh,
					 attempt->rehearsals) < 0) {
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

/*
 * Whether an object that both states have belongs in the second, going by what
 * each plan does to it. Mostly the first plan deletes it. But if it left the
 * middle of a list, the later items slide into its index, and the first plan
 * shows an update or a replacement instead.
 */
static bool has_left(enum action here, enum action there)
{
	if (here == ACTION_DELETE)
		return there == ACTION_KEEP || there == ACTION_UPDATE;
	return (here == ACTION_UPDATE || here == ACTION_REPLACE) &&
	       there == ACTION_KEEP;
}

static bool keeps_address(const struct instance *a, const struct instance *b)
{
	struct addr from = instance_addr(a), to = instance_addr(b);

	return addr_equal(&from, &to);
}

static void add_copy(struct migration *m, const struct instance *const pair[2],
		     const size_t ends[2], struct changes *found)
{
	struct addr *addrs = NEW(m->arena, struct addr, 2);

	for (enum side side = BEFORE; side <= AFTER; side++)
		addrs[side] = addr_into_part(
			m->arena, instance_addr(pair[side]), ends[side]);
	VEC_ADD(m->arena, *found,
		(struct change){ .action = STR("move"),
				 .from = &addrs[BEFORE],
				 .to = &addrs[AFTER],
				 .why = STR("\"copied\"") });
}

/*
 * Add a transfer for each object of one state that has a copy in the other.
 *
 * Equal content alone proves little, as two random_integer results may be equal
 * by chance. So a copy at another address counts only if at least one pair are
 * true duplicates, which shows that an earlier run was begun.
 */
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
	const struct instance **copies = pairing.partners[BEFORE];
	bool was_begun = false;

	for (size_t i = 0; i < from->instance_count; i++) {
		if (copies[i] &&
		    (!has_left(here[i],
			       there[instance_position(to, copies[i])]) ||
		     !is_copy_of(&work, from, &from->instances[i], copies[i])))
			copies[i] = NULL;
		was_begun = was_begun ||
			    (copies[i] &&
			     are_duplicates(&work, from, &from->instances[i],
					    copies[i]));
	}
	for (size_t i = 0; i < from->instance_count; i++)
		if (copies[i] &&
		    (was_begun ||
		     keeps_address(&from->instances[i], copies[i])))
			add_copy(m,
				 (const struct instance *[]){
					 &from->instances[i], copies[i] },
				 ends, found);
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
