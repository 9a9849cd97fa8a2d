/*
 * move_as_told() of migration.h: the moves that the user's rules or records ask
 * for, as opposed to those that --match finds. A party is the states that
 * objects may go between: only one, unless --into is given.
 */

#include "migrate/migration.h"

#include "migrate/copy.h"
#include "move/expand.h"

static int relocate(struct migration *m, struct moves *moves,
		    struct relocation *relocation)
{
	if (m->options->relocate(m->options->context, moves, relocation) == 0)
		return 0;
	error_locate(m->err, "the pulled state", moves->state->document.text);
	return -1;
}

static int move_within(struct migration *m, struct party *party)
{
	struct remote *remote = party->remotes.items[0];
	struct compared compared = { .states = { &remote->pulled,
						 &remote->copy.state } };
	struct moves moves = moves_new(m->arena, &remote->pulled);
	struct relocation relocation = { 0 };

	if (relocate(m, &moves, &relocation) < 0)
		return -1;
	for (size_t i = 0; i < remote->pulled.instance_count; i++) {
		const struct instance *instance = &remote->pulled.instances[i];
		struct addr to = relocated(&relocation, instance);
		bool is_parked = moves_park(&moves, instance);
		struct change record;

		if (is_parked)
			map_add(&remote->doomed, addr_str(m->arena, &to));
		if (relocation.is_forgotten[i])
			VEC_ADD(m->arena, compared.forgotten, instance);
		if (!relocation_change(m->arena, &relocation, instance,
				       NEW(m->arena, struct addr, 1), &record))
			continue;
		record.why = is_parked ? WHY_PARKED : NO_STR;
		VEC_ADD(m->arena, party->records, record);
	}
	if (copy_make(m, m->arena, &relocation, &remote->copy) < 0)
		return -1;
	return remote->copy.has_moves ? copies_check(m, m->arena, &compared, 1)
				      : 0;
}

/* What the rules select goes to the second state, unless they forget it. */
static int select_transfers(struct migration *m, struct party *party)
{
	const struct state *source = &party->remotes.items[0]->pulled;
	const struct remote *destination = party->remotes.items[1];
	struct moves moves = moves_new(m->arena, source);
	struct relocation relocation = { 0 };

	if (m->options->has_arrived(m->options->context, source,
				    &destination->pulled)) {
		runner_say(
			m->runner,
			"what the rules name is in %s already, and no longer here",
			remote_name(destination));
		return 0;
	}
	moves.is_extract = true;
	if (relocate(m, &moves, &relocation) < 0)
		return -1;
	for (size_t i = 0; i < source->instance_count; i++) {
		const struct instance *instance = &source->instances[i];
		const struct claim *claim = moves_nearest(&moves, instance);
		struct addr ends[] = { instance_addr(instance),
				       relocated(&relocation, instance) };
		struct change record = { .action = STR("forget"),
					 .state = m->names.items[0] };

		if (!claim)
			continue;
		record.from = arena_copy(m->arena, ends, sizeof(ends));
		if (!claim->forgets) {
			record.action = STR("transfer");
			record.to = record.from + 1;
			record.to_state = m->names.items[1];
			record.why = moves_park(&moves, instance) ? WHY_PARKED
								  : NO_STR;
		}
		VEC_ADD(m->arena, party->records, record);
	}
	return 0;
}

static int take_records(struct migration *m, struct party *party)
{
	struct remote *const *remotes = party->remotes.items;

	VEC_EACH_PTR (const struct change *record, *m->options->records) {
		struct state_positions at = change_positions(record, &m->names);

		if (!is_move_or_forget(record) && !is_transfer(record))
			continue;
		if (!at.is_known)
			return error_at(
				m->err, NULL,
				"a record is of the state '%.*s'; name this directory '.', and each other as --into does",
				STR_ARG(at.unknown));
		/* Skip a move that an interrupted run has made already. */
		if (!change_is_made(record, &remotes[at.from]->pulled,
				    &remotes[at.to]->pulled))
			VEC_ADD(m->arena, party->records, *record);
	}
	return 0;
}

int move_as_told(struct migration *m, struct party *party)
{
	if (party->remotes.count == 1)
		return move_within(m, party);
	if ((m->options->records ? take_records : select_transfers)(m, party) <
	    0)
		return -1;
	return party_settle(m, party);
}
