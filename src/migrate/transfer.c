/*
 * Makes the copies of all the states of a party from records.
 *
 * For "transfer module.net from . to ../network", the first state forgets
 * module.net. Then module.net is extracted from the pulled first state, and
 * merged into the copy of the second. At the end, the checker of diff/ compares
 * all the copies with the pulled states.
 */

#include "migrate/copy.h"

#include "move/expand.h"
#include "record/write.h"
#include "rewrite/extract.h"
#include "rewrite/merge.h"

/* One remote, while the copies are made. */
struct endpoint {
	struct remote *remote;
	struct str name; /* as records call it */
	struct copy copy;
	/*
	 * Its moves within the state, which forget the objects that go
	 * elsewhere.
	 */
	struct relocation own;
	bool *is_shipped;     /* by instance: another state gets it now */
	struct states parts;  /* its own copy, and then what it gets */
	struct strings names; /* of those */
};

struct shipping {
	struct migration *m;
	struct arena *arena;
	const struct changes *records;
};

static bool has_same_content(struct arena *scratch, const struct instance *a,
			     const struct instance *b)
{
	struct buf left = { .arena = scratch }, right = left;

	content_canonical(&left, scratch, a);
	content_canonical(&right, scratch, b);
	return str_equal(buf_str(&left), buf_str(&right));
}

bool is_copy_of(struct arena *scratch, const struct state *state,
		const struct instance *instance, const struct instance *copy)
{
	return has_same_content(scratch, instance, copy) ||
	       (instance->object_count == 1 && copy->object_count == 1 &&
		are_duplicates(scratch, state, instance, copy));
}

static int settle(struct shipping *s, struct moves *moves,
		  const struct changes *records, struct relocation *relocation)
{
	moves->may_retype = s->m->options->may_retype;
	moves->may_lack_providers = true;
	if (moves_claim_records(moves, records, "the records", false,
				s->m->err) < 0)
		return -1;
	return moves_settle(moves, relocation, s->m->err);
}

static int make_own_moves(struct shipping *s, struct endpoint *endpoint)
{
	struct changes own =
		changes_of_state(s->arena, s->records, endpoint->name);
	struct moves moves = moves_new(s->arena, &endpoint->remote->pulled);

	if (settle(s, &moves, &own, &endpoint->own) < 0 ||
	    copy_make(s->m, s->arena, &endpoint->own, &endpoint->copy) < 0)
		return -1;
	endpoint->is_shipped = NEW(s->arena, bool, moves.state->instance_count);
	VEC_ADD(s->arena, endpoint->parts,
		arena_copy(s->arena, &endpoint->copy.state,
			   sizeof(struct state)));
	strings_add(s->arena, &endpoint->names, remote_name(endpoint->remote));
	return 0;
}

/*
 * Whether the destination has this instance already, as after an interrupted
 * run. Refuses if another object is at that address.
 */
static bool is_there(struct shipping *s, const struct instance *instance,
		     const struct addr *to, const struct endpoint *destination)
{
	const struct state *state = destination->parts.items[0];
	const struct instance *occupant = state_find_instance(state, to);
	struct addr from = instance_addr(instance);
	struct arena scratch = { 0 };

	if (!occupant || to->mode == MODE_DATA)
		return occupant != NULL;
	if (!is_copy_of(&scratch, state, instance, occupant))
		error_refuse(
			s->m->err,
			"%s cannot become %s in %s, which is occupied by another object; choose another "
			"address with --to or, if that is an outdated copy, forget it there first",
			addr_text(&scratch, &from), addr_text(&scratch, to),
			remote_name(destination->remote));
	else if (!has_same_content(&scratch, instance, occupant))
		error_warn(
			s->m->err,
			"%s is in %s already, with other values; those are kept",
			addr_text(&scratch, to),
			remote_name(destination->remote));
	arena_release(&scratch);
	return true;
}

static struct changes transfers_between(struct shipping *s, struct str source,
					struct str destination)
{
	struct changes moves = { 0 };

	VEC_EACH (struct change change, *s->records) {
		if (is_transfer(&change) && str_equal(change.state, source) &&
		    str_equal(change.to_state, destination)) {
			change.action = STR("move");
			VEC_ADD(s->arena, moves, change);
		}
	}
	return moves;
}

/*
 * Extract the objects that go from one state to another, and add them to the
 * parts that the destination will merge.
 */
static int ship(struct shipping *s, struct endpoint *source,
		struct endpoint *destination)
{
	const struct state *pulled = &source->remote->pulled;
	struct changes transfers =
		transfers_between(s, source->name, destination->name);
	struct copy *extract = NEW(s->arena, struct copy, 1);
	struct rope rope = { .arena = s->arena };
	struct relocation relocation;
	struct moves moves;

	if (!transfers.count)
		return 0;
	moves = moves_new(s->arena, pulled);
	moves.is_extract = true;
	moves.substitutions = s->m->options->substitutions;
	if (settle(s, &moves, &transfers, &relocation) < 0)
		return -1;
	VEC_ADD(s->arena, source->copy.destinations, destination->remote);
	for (size_t i = 0; i < pulled->instance_count; i++) {
		struct addr to = relocated(&relocation, &pulled->instances[i]);

		if (relocation.is_forgotten[i])
			continue;
		VEC_ADD(s->arena, destination->copy.arrivals, to);
		relocation.is_forgotten[i] =
			is_there(s, &pulled->instances[i], &to, destination);
		relocation.forgotten += relocation.is_forgotten[i];
		if (relocation.is_forgotten[i])
			relocation.instances[i] = NULL;
		source->is_shipped[i] |= !relocation.is_forgotten[i];
	}
	if (error_status(s->m->err) < 0 ||
	    relocation.forgotten == pulled->instance_count)
		return error_status(s->m->err);
	if (state_extract(&moves, &relocation, &rope, s->m->err) < 0 ||
	    copy_read(s->m, s->arena, rope_join(s->arena, &rope), extract) < 0)
		return -1;
	VEC_ADD(s->arena, destination->parts, &extract->state);
	strings_add(s->arena, &destination->names, remote_name(source->remote));
	return 0;
}

static int take_in(struct shipping *s, struct endpoint *endpoint)
{
	struct rope rope = { .arena = s->arena };
	struct merge_options options = { .names = endpoint->names.items,
					 .keep_serial =
						 endpoint->copy.has_moves };

	if (endpoint->parts.count == 1)
		return 0;
	if (state_merge(&endpoint->parts, options, &rope, s->m->err) < 0)
		return -1;
	return copy_read(s->m, s->arena, rope_join(s->arena, &rope),
			 &endpoint->copy);
}

static struct compared compared_of(struct shipping *s,
				   struct endpoint *endpoint)
{
	const struct state *pulled = &endpoint->remote->pulled;
	struct compared compared = { .name = endpoint->name,
				     .states = { pulled,
						 &endpoint->copy.state } };

	for (size_t j = 0; j < pulled->instance_count; j++)
		if (endpoint->own.is_forgotten[j] && !endpoint->is_shipped[j])
			VEC_ADD(s->arena, compared.forgotten,
				&pulled->instances[j]);
	return compared;
}

/* The remotes get their copies only if all is well. */
int party_make_copies(struct migration *m, struct arena *arena,
		      const struct party *party)
{
	size_t count = party->remotes.count;
	struct shipping s = { m, arena, &party->records };
	struct endpoint *endpoints = NEW(arena, struct endpoint, count);
	struct compared *compared = NEW(arena, struct compared, count);
	bool any_moves = false;

	for (size_t i = 0; i < count; i++) {
		endpoints[i].remote = party->remotes.items[i];
		endpoints[i].name = m->names.items[i];
		if (make_own_moves(&s, &endpoints[i]) < 0)
			return -1;
	}
	for (size_t i = 0; i < count * count; i++)
		if (ship(&s, &endpoints[i / count], &endpoints[i % count]) < 0)
			return -1;
	for (size_t i = 0; i < count; i++) {
		if (take_in(&s, &endpoints[i]) < 0)
			return -1;
		compared[i] = compared_of(&s, &endpoints[i]);
		any_moves |= endpoints[i].copy.has_moves;
	}
	if (any_moves && copies_check(m, arena, compared, count) < 0)
		return -1;
	for (size_t i = 0; i < count; i++)
		endpoints[i].remote->copy = endpoints[i].copy;
	return 0;
}

static struct remote *remote_named(struct migration *m,
				   const struct party *party, struct str name)
{
	return party->remotes.items[state_names_find(&m->names, name)];
}

/*
 * Add each transferred object's id to its record, since an import block needs
 * it.
 */
static void add_ids(struct migration *m, struct party *party)
{
	struct secrets *secrets = secrets_new(m->arena);
	struct arena scratch = { 0 };

	VEC_EACH (const struct remote *remote, party->remotes)
		state_gather_secrets(&remote->pulled, secrets);
	VEC_EACH_PTR (struct change *record, party->records) {
		const struct instance *instance;

		if (!is_transfer(record))
			continue;
		instance = state_find_instance(
			&remote_named(m, party, record->state)->pulled,
			record->from);
		arena_reset(&scratch);
		if (instance)
			record->id = id_to_json(
				m->arena,
				attributes_load(&scratch, instance->objects[0],
						secrets));
	}
	arena_release(&scratch);
}

/*
 * Note the parked objects, which the plan may destroy. A later unmatched record
 * for the same address takes that back.
 */
static void find_doomed(struct migration *m, struct party *party)
{
	VEC_EACH_PTR (const struct change *record, party->records) {
		struct str name =
			is_transfer(record) ? record->to_state : record->state;
		struct map *doomed = &remote_named(m, party, name)->doomed;

		if (is_parking(record))
			map_add(doomed, addr_str(m->arena, record->to));
		else if (str_is(record->action, "unmatched") && record->from)
			map_put(doomed, addr_str(m->arena, record->from), NULL);
	}
}

int party_settle(struct migration *m, struct party *party)
{
	if (party_make_copies(m, m->arena, party) < 0)
		return -1;
	find_doomed(m, party);
	if (party->remotes.count > 1 && m->options->records_path)
		add_ids(m, party);
	return 0;
}
