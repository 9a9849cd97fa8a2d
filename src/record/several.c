/* Sorts records by state, and converts them to and from joined addresses. */

#include "record/several.h"

#include "addr/parse.h"
#include "addr/parts.h"
#include "json/text.h"
#include "json/tree.h"
#include "record/write.h"

size_t state_names_find(const struct state_names *names, struct str name)
{
	size_t i = 0;

	while (i < names->count && !str_equal(names->items[i], name))
		i++;
	return i;
}

struct state_positions change_positions(const struct change *change,
					const struct state_names *names)
{
	struct str from = change->state,
		   to = is_transfer(change) ? change->to_state : from;
	struct state_positions at = { .from = state_names_find(names, from),
				      .to = state_names_find(names, to) };

	at.is_known = at.from < names->count && at.to < names->count;
	at.unknown = at.from < names->count ? to : from;
	return at;
}

bool change_concerns(const struct change *change, struct str name)
{
	return !change->state.ptr || str_equal(change->state, name) ||
	       str_equal(change->to_state, name);
}

struct changes changes_of_state(struct arena *arena,
				const struct changes *changes, struct str name)
{
	struct changes own = { .unknown_action = changes->unknown_action };

	VEC_EACH (struct change change, *changes) {
		if (!change_concerns(&change, name))
			continue;
		if (is_transfer(&change) && str_equal(change.state, name)) {
			change.action = STR("forget");
			change.to = NULL;
		} else if (is_transfer(&change)) {
			change.action = STR("import");
			change.from = change.planned = NULL;
		}
		VEC_ADD(arena, own, change);
	}
	return own;
}

struct two_states changes_two_states(const struct changes *changes,
				     bool with_transfers)
{
	struct str first = NO_STR;

	VEC_EACH_PTR (const struct change *change, *changes) {
		if (with_transfers && is_transfer(change))
			return (struct two_states){ change->state,
						    change->to_state };
		if (!change->state.ptr || !is_move_or_forget(change))
			continue;
		if (first.ptr && !str_equal(first, change->state))
			return (struct two_states){ first, change->state };
		first = change->state;
	}
	return (struct two_states){ 0 };
}

static const struct addr *into(struct arena *arena, const struct addr *addr,
			       size_t part)
{
	return addr ? addr_new(arena, addr_into_part(arena, *addr, part))
		    : NULL;
}

int changes_into_parts(struct arena *arena, struct changes *changes,
		       const struct state_names *names, struct error *err)
{
	VEC_EACH_PTR (struct change *change, *changes) {
		struct state_positions at = change_positions(change, names);

		if (!at.is_known)
			return error_at(
				err, NULL,
				"a record is of the state '%.*s', and that name is not given here; "
				"use the same names as when the records were made",
				STR_ARG(at.unknown));
		change->from = into(arena, change->from, at.from);
		change->planned = into(arena, change->planned, at.from);
		change->to = into(arena, change->to, at.to);
		if (is_transfer(change))
			change->action = STR("move");
		change->state = change->to_state = change->like =
			change->candidates = NO_STR;
	}
	return 0;
}

static const struct addr *out_of(struct arena *arena, const struct addr *addr)
{
	return addr ? addr_new(arena, addr_out_of_part(arena, *addr)) : NULL;
}

/*
 * `text` is an address in the joined state. Append it as a JSON string, as its
 * own state has it, and return the index of that state.
 */
static size_t add_own_address(struct buf *out, struct str text)
{
	struct buf scratch = { .arena = out->arena };
	struct addr addr;

	/*
	 * A type that is a reserved word is printed in a way that does not
	 * parse.
	 */
	if (addr_parse(out->arena, text, &addr, NO_ERRORS(out->arena)) < 0) {
		buf_puts(out, "null");
		return 0;
	}
	addr_to_json(out, &scratch, out_of(out->arena, &addr));
	return addr_part(&addr);
}

/* Do the same for each address in a record's raw "candidates". */
static struct str own_candidates(struct arena *arena, struct str raw,
				 const struct state_names *names)
{
	struct buf out = { .arena = arena };

	buf_putc(&out, '[');
	JSON_EACH (item, json_expand(arena, raw)) {
		size_t part;

		json_separate(&out);
		buf_puts(&out, "{\"address\":");
		part = add_own_address(
			&out, json_string(json_get(item, STR("address"))));
		record_add_states(&out, names->items[part], NO_STR);
		json_member(&out, "changed");
		json_canonical(&out, arena, json_get(item, STR("changed")));
		buf_putc(&out, '}');
	}
	buf_putc(&out, ']');
	return buf_str(&out);
}

struct changes changes_out_of_parts(struct arena *arena,
				    const struct changes *changes,
				    const struct state_names *names)
{
	struct changes result = { 0 };

	VEC_EACH (struct change change, *changes) {
		size_t part = addr_part(change.from ? change.from : change.to);
		struct buf like = { .arena = arena };

		change.state = names->items[part];
		if (is_move(&change) && addr_part(change.to) != part) {
			change.action = STR("transfer");
			change.to_state = names->items[addr_part(change.to)];
		}
		change.from = out_of(arena, change.from);
		change.to = out_of(arena, change.to);
		change.planned = out_of(arena, change.planned);
		change.with_module = out_of(arena, change.with_module);
		if (change.like.ptr) {
			add_own_address(&like, json_decode(arena, change.like));
			change.like = buf_str(&like);
		}
		if (change.candidates.ptr)
			change.candidates =
				own_candidates(arena, change.candidates, names);
		VEC_ADD(arena, result, change);
	}
	return result;
}
