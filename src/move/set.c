/* Stores claims, and checks each by itself. settle.c checks them together. */

#include "move/set.h"

#include "base/bounds.h"

struct moves moves_new(struct arena *arena, const struct state *state)
{
	return (struct moves){
		.arena = arena,
		.state = state,
		.instances = NEW(arena, struct claim *, state->instance_count),
		.modules = NEW(arena, struct claim *, state->module_count),
	};
}

static struct claim **place_of(const struct moves *moves,
			       struct subject subject)
{
	if (!subject.instance)
		return &moves->modules[subject.module->position];
	return &moves->instances[instance_position(moves->state,
						   subject.instance)];
}

const struct claim *moves_find(const struct moves *moves,
			       struct subject subject)
{
	return *place_of(moves, subject);
}

void moves_suspect(struct moves *moves, struct subject subject,
		   const char *origin)
{
	if (!moves->suspect_origin) {
		moves->suspect = subject;
		moves->suspect_origin = origin;
	}
}

struct key key_for_followers(const struct addr *from, const struct addr *to)
{
	size_t shared = module_shared_steps(from->module, to->module);
	struct key key = addr_last_key(to);

	for (size_t i = to->module->depth; key.kind == KEY_NONE && i > shared;
	     i--)
		key = to->module->steps[i - 1].key;
	return key;
}

static const char *key_fault(struct key key)
{
	if (key.kind == KEY_INT &&
	    (key.index < 0 || key.index > MAX_STORED_INDEX))
		return "an index outside the limits of 0 and 2^53";
	if (key.kind == KEY_STRING && key.text.len > MAX_KEY_BYTES)
		return "a key longer than the limit of 8192 bytes";
	return NULL;
}

/* Words for the limit that `to` exceeds, or NULL if it exceeds none. */
static const char *size_fault(const struct addr *to)
{
	const char *fault = key_fault(to->key);
	/* No byte of a key prints as more than six. */
	size_t most = to->module->text.len + to->type.len + to->name.len + 32 +
		      (to->key.kind == KEY_STRING ? 6 * to->key.text.len : 0);

	for (size_t i = 0; !fault && i < to->module->depth; i++)
		fault = key_fault(to->module->steps[i].key);
	if (!fault && to->module->depth > MAX_MODULE_DEPTH)
		return "modules nested deeper than the limit of 100";
	if (!fault &&
	    (most > MAX_ADDRESS_BYTES || to->name.len > MAX_KEY_BYTES))
		return "an address too long for the limit of 65536 bytes";
	return fault;
}

int move_check(const struct addr *from, const struct addr *to, bool may_retype,
	       struct error *err)
{
	const char *fault = size_fault(to);

	if (fault)
		return error_refuse(err,
				    "%s would get %s; choose a smaller one",
				    addr_text(err->arena, from), fault);
	if ((from->mode == MODE_MODULE) != (to->mode == MODE_MODULE))
		fault = "a module moves only to a module, and a resource to a "
			"resource; name the resource on both sides";
	else if (from->mode != to->mode)
		fault = "that changes its mode; remove it and import it "
			"instead";
	else if (!may_retype && changes_type(from, to))
		fault = "that changes its type; use a moved block if the "
			"provider supports that or, for two names of one "
			"schema, tfstate-rekey --retype";
	if (!fault)
		return 0;
	return error_refuse(err, "cannot move %s to %s: %s",
			    addr_text(err->arena, from),
			    addr_text(err->arena, to), fault);
}

const struct claim *moves_nearest(const struct moves *moves,
				  const struct instance *instance)
{
	struct subject subject = subject_of_instance(instance);

	while (subject.module && !moves_find(moves, subject))
		subject = subject_parent(subject);
	return subject.module ? moves_find(moves, subject) : NULL;
}

bool moves_park(const struct moves *moves, const struct instance *instance)
{
	struct subject subject = subject_of_instance(instance);

	while (subject.module) {
		const struct claim *claim = moves_find(moves, subject);

		if (claim && claim->parks)
			return true;
		subject = subject_parent(subject);
	}
	return false;
}

int moves_claim(struct moves *moves, struct subject subject,
		const struct claim *claim, struct error *err)
{
	struct claim **place = place_of(moves, subject), *first = *place;
	struct addr from = subject_addr(subject);

	if (first && first->origin != claim->origin)
		return error_refuse(err,
				    "%s is claimed twice, by %s and by %s; "
				    "narrow one, or give one rule both actions",
				    addr_text(err->arena, &from), first->origin,
				    claim->origin);
	if (first && first->forgets != claim->forgets)
		return error_refuse(
			err,
			"%s is both moved and forgotten; remove one "
			"of the records",
			addr_text(err->arena, &from));
	if (first && !addr_equal(&first->to, &claim->to))
		return error_refuse(err,
				    "%s has two targets, %s and %s; remove one "
				    "of the records",
				    addr_text(err->arena, &from),
				    addr_text(err->arena, &first->to),
				    addr_text(err->arena, &claim->to));
	if (!addr_equal(&from, &claim->to) &&
	    move_check(&from, &claim->to, moves->may_retype, err) < 0)
		return -1;
	*place = arena_copy(moves->arena, claim, sizeof(*claim));
	return 0;
}

int moves_claim_in_place(struct moves *moves, struct subject subject,
			 const char *origin, bool forgets, struct error *err)
{
	struct addr addr = subject_addr(subject);

	return moves_claim(moves, subject,
			   &(struct claim){ .to = addr,
					    .key = addr_last_key(&addr),
					    .origin = origin,
					    .forgets = forgets },
			   err);
}
