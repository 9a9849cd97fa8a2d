/* Finds the subjects that records name, and writes a relocation as records. */

#include "move/expand.h"

#include "base/unicode.h"
#include "record/write.h"

struct expander {
	struct moves *moves;
	const char *origin;
	/* Each is filled when first needed, and then has the empty key. */
	struct map unnormalized, calls;
	struct error *err;
};

static struct str normal_text(struct arena *arena, struct addr addr)
{
	if (addr.key.kind == KEY_STRING)
		addr.key.text = unicode_nfc(arena, addr.key.text);
	return addr_str(arena, &addr);
}

/*
 * Find an instance whose stored key is not in Unicode's form NFC. Parsed
 * addresses are always in NFC, so the usual lookup misses it.
 */
static const struct instance *find_unnormalized(struct expander *x,
						const struct addr *addr)
{
	const struct state *state = x->moves->state;
	struct arena *arena = x->moves->arena;
	bool first_time = map_add(&x->unnormalized, STR(""));

	for (size_t i = 0; first_time && i < state->instance_count; i++) {
		struct addr stored = instance_addr(&state->instances[i]);

		if (stored.key.kind == KEY_STRING &&
		    !str_equal(stored.key.text,
			       unicode_nfc(arena, stored.key.text)))
			map_put(&x->unnormalized, normal_text(arena, stored),
				&state->instances[i]);
	}
	return map_get(&x->unnormalized, normal_text(arena, *addr));
}

/* The first instance of a module call that is named without a key. */
static const struct state_module *find_call(struct expander *x,
					    const struct addr *call)
{
	const struct state *state = x->moves->state;
	bool first_time = map_add(&x->calls, STR(""));

	for (size_t i = state->module_count; first_time && i-- > 1;) {
		struct addr addr = addr_of_module(state->modules[i]->path);

		addr = addr_whole(x->moves->arena, &addr);
		map_put(&x->calls, addr.module->text, state->modules[i]);
	}
	return map_get(&x->calls, call->module->text);
}

/*
 * Claim the subject for a record. With `keeps_key` the record is about a whole
 * resource or call.
 */
static void claim(struct expander *x, struct subject subject,
		  const struct change *move, bool keeps_key)
{
	struct addr from = subject_addr(subject);
	struct claim claim = { .to = move->to ? *move->to : from,
			       .origin = x->origin,
			       .forgets = !move->to };

	if (move->to && keeps_key)
		claim.to = addr_with_last_key(x->moves->arena, move->to,
					      addr_last_key(&from));
	claim.key = key_for_followers(&from, &claim.to);
	moves_claim(x->moves, subject, &claim, x->err);
}

/* Claim the one instance that `from` names. Return whether the state has it. */
static bool claim_one(struct expander *x, const struct change *move)
{
	const struct state *state = x->moves->state;
	struct subject subject = { 0 };

	if (move->from->mode == MODE_MODULE) {
		subject.module = state_find_module(state, move->from->module);
	} else {
		const struct instance *found =
			state_find_instance(state, move->from);

		if (!found && move->from->key.kind == KEY_STRING)
			found = find_unnormalized(x, move->from);
		if (found)
			subject = subject_of_instance(found);
	}
	/* Any subject that was found has a module, even a resource instance. */
	if (subject.module)
		claim(x, subject, move, false);
	return subject.module != NULL;
}

/*
 * Claim each instance of a resource or call. Return whether the state has any.
 */
static bool claim_all(struct expander *x, const struct change *move)
{
	const struct resource *resource =
		state_find_resource(x->moves->state, move->from);
	const struct state_module *first = move->from->mode == MODE_MODULE
						   ? find_call(x, move->from)
						   : NULL;

	if (!first && !(resource && resource->instance_count))
		return false;
	if (move->to && addr_last_key(move->to).kind != KEY_NONE) {
		error_refuse(x->err,
			     "%s has keys, so it cannot become the one "
			     "instance %s; give the source's key too",
			     addr_text(x->err->arena, move->from),
			     addr_text(x->err->arena, move->to));
		return true;
	}
	for (const struct state_module *m = first;
	     m && subjects_are_siblings((struct subject){ NULL, first },
					(struct subject){ NULL, m });
	     m = m->next_sibling)
		claim(x, (struct subject){ NULL, m }, move, true);
	for (size_t i = 0; resource && i < resource->instance_count; i++)
		claim(x, subject_of_instance(&resource->instances[i]), move,
		      true);
	return true;
}

static void refuse_missing(struct expander *x, const struct addr *from)
{
	const char *text = addr_text(x->err->arena, from);
	const char *nearest =
		suggest_address(x->err, x->moves->state, str_from(text),
				from->mode == MODE_MODULE);

	error_refuse(x->err,
		     "%s is not in the state%s; correct the record, or pass "
		     "--missing-ok",
		     text, nearest);
}

int moves_claim_records(struct moves *moves, const struct changes *changes,
			const char *origin, bool missing_ok, struct error *err)
{
	const struct map empty = { .arena = moves->arena };
	struct expander x = { moves, origin, empty, empty, err };

	VEC_EACH_PTR (const struct change *move, *changes) {
		if (!is_move_or_forget(move) || claim_one(&x, move) ||
		    (addr_last_key(move->from).kind == KEY_NONE &&
		     claim_all(&x, move)))
			continue;
		if (!missing_ok)
			refuse_missing(&x, move->from);
	}
	return error_status(err);
}

bool relocation_change(struct arena *arena, const struct relocation *relocation,
		       const struct instance *instance, struct addr *from,
		       struct change *change)
{
	bool substituted = is_substituted(relocation, arena, instance);

	*from = instance_addr(instance);
	*change = (struct change){
		.action = STR("move"),
		.from = from,
		.to = relocation->instances[instance_position(relocation->state,
							      instance)],
		.changed = substituted ? STR("[\"@provider\"]") : NO_STR,
	};
	if (is_forgotten(relocation, instance)) {
		change->action = STR("forget");
	} else if (!change->to) {
		change->action = STR("update");
		change->to = from;
		return substituted;
	}
	return true;
}

void relocation_write_records(struct buf *out,
			      const struct relocation *relocation)
{
	struct arena scratch = { 0 };

	for (size_t i = 0; i < relocation->state->instance_count; i++) {
		struct change change;
		struct addr from;

		arena_reset(&scratch);
		if (!relocation_change(&scratch, relocation,
				       &relocation->state->instances[i], &from,
				       &change))
			continue;
		change_record_open(out, &(struct buf){ .arena = &scratch },
				   &change);
		buf_puts(out, "}\n");
	}
	arena_release(&scratch);
}
