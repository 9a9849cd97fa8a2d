/*
 * One round of --match: make some moves on copies of the states, and plan
 * against those copies. Also finds the transfers that an interrupted run left
 * half made.
 */

#include "migrate/attempt.h"

#include "addr/parts.h"
#include "diff/pairing.h"
#include "migrate/copy.h"
#include "state/duplicates.h"

struct changes records_apart(struct migration *m, struct arena *arena,
			     const struct party *party,
			     const struct changes *joined)
{
	struct changes records;

	if (party->remotes.count == 1)
		return *joined;
	records = changes_out_of_parts(arena, joined, &m->names);
	for (size_t i = 0; i < party->remotes.count; i++)
		data_sources_follow(arena, &party->remotes.items[i]->pulled,
				    m->names.items[i], &records);
	return records;
}

static void join(struct attempt *attempt)
{
	struct arena *arena = &attempt->arena;
	struct plan *plans = party_plans(arena, &attempt->party);
	struct states states = { 0 };

	attempt->has_refreshed = true;
	VEC_EACH (const struct remote *remote, attempt->party.remotes) {
		VEC_ADD(arena, states, &remote->copy.state);
		attempt->has_refreshed &= remote->rehearsal.has_refreshed;
	}
	attempt->plan = states.count == 1
				? *plans
				: plan_join(arena, plans, states.count);
	attempt->state = states.count == 1 ? *states.items[0]
					   : state_join_apart(arena, &states);
}

struct attempt *attempt_make(struct migration *m, const struct party *party,
			     struct changes moves, bool refresh)
{
	struct attempt *attempt = NEW(m->arena, struct attempt, 1);
	struct party *own = &attempt->party;
	int status;

	attempt->moves = moves;
	VEC_EACH (const struct remote *remote, party->remotes)
		VEC_ADD(m->arena, own->remotes,
			arena_copy(m->arena, remote, sizeof(*remote)));
	own->records = records_apart(m, &attempt->arena, party, &moves);
	status = party_make_copies(m, &attempt->arena, own);
	/*
	 * The copies that are pushed are made again at the end, and give the
	 * same warnings then.
	 */
	m->err->warnings.count = 0;
	if (status < 0 || party_rehearse(m, own, refresh) < 0) {
		attempt_release(attempt);
		return NULL;
	}
	join(attempt);
	return attempt;
}

void attempt_release(struct attempt *attempt)
{
	if (!attempt)
		return;
	arena_release(&attempt->arena);
	VEC_EACH (struct remote *remote, attempt->party.remotes)
		arena_release(&remote->rehearsal.arena);
}

/* By position in the pulled state, what its plan does to each instance. */
static const enum action *actions_of(struct arena *arena,
				     const struct remote *remote)
{
	const struct state *state = &remote->pulled;
	const struct plan *plan = &remote->rehearsal.plan;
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

static const struct addr *in_part(struct arena *arena, struct addr addr,
				  size_t part)
{
	return addr_new(arena, addr_into_part(arena, addr, part));
}

/*
 * Add a transfer for each object of one state that has a copy in the other.
 *
 * Equal content alone proves little, as two random_integer results may be equal
 * by chance. So a copy at another address counts only if at least one pair are
 * true duplicates, which shows that an earlier run was begun.
 */
static void add_half_made(struct arena *arena, struct remote *const *remotes,
			  size_t source, size_t destination,
			  struct changes *found)
{
	const struct state *from = &remotes[source]->pulled,
			   *to = &remotes[destination]->pulled;
	struct arena work = { 0 };
	const enum action *here = actions_of(&work, remotes[source]),
			  *there = actions_of(&work, remotes[destination]);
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
	for (size_t i = 0; i < from->instance_count; i++) {
		struct addr own = instance_addr(&from->instances[i]), other;

		if (!copies[i])
			continue;
		other = instance_addr(copies[i]);
		if (was_begun || addr_equal(&own, &other))
			VEC_ADD(arena, *found,
				(struct change){
					STR("move"),
					in_part(arena, own, source),
					in_part(arena, other, destination),
					.why = STR("\"copied\"") });
	}
	arena_release(&work);
}

struct changes find_half_made(struct migration *m, const struct attempt *first)
{
	const struct remotes *remotes = &first->party.remotes;
	struct changes found = { 0 };

	for (size_t from = 0; from < remotes->count; from++)
		for (size_t to = 0; to < remotes->count; to++)
			if (from != to)
				add_half_made(m->arena, remotes->items, from,
					      to, &found);
	return found;
}
