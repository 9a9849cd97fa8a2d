/*
 * Checks and orders transfers. To order them, the two states are treated as two
 * modules of one (addr/parts.h), which makes each transfer an ordinary move.
 *
 * Its declarations are in order.h.
 */

#include "emit/order.h"

#include "addr/parts.h"
#include "json/text.h"
#include "move/set.h"
#include "record/several.h"

void transfers_reverse(struct changes *changes)
{
	VEC_EACH_PTR (struct change *change, *changes) {
		struct change was = *change;

		if (!is_transfer(change))
			continue;
		change->from = was.to;
		change->to = was.from;
		change->state = was.to_state;
		change->to_state = was.state;
		change->planned = NULL;
		change->is_still_declared = false;
	}
}

int arrivals_add(struct arena *arena, const struct changes *changes,
		 struct single_moves *moves, struct error *err)
{
	struct map taken = { .arena = arena };

	VEC_EACH_PTR (const struct single_move *move, *moves)
		map_add(&taken, addr_str(arena, &move->to));
	VEC_EACH_PTR (const struct change *change, *changes) {
		const char *to;

		if (!is_arrival(change) || change->to->mode == MODE_DATA)
			continue;
		to = addr_text(arena, change->to);
		if (change->to->mode != MODE_MANAGED ||
		    json_kind_of(change->id) != JSON_STRING ||
		    change->id.len == 2)
			error_refuse(
				err,
				"%s has no id to import it by; make the records without "
				"--collapse or, if its id is missing or secret, use tfstate-migrate --into",
				to);
		else if (is_placeholder_id(json_decode(arena, change->id)))
			error_refuse(
				err,
				"the id of %s does not say which object it is, so an import would "
				"make another; use tfstate-migrate --into",
				to);
		else if (!map_add(&taken, str_from(to)))
			error_refuse(
				err,
				"%s has two sources; remove one of the records",
				to);
		VEC_ADD(arena, moves->arrivals, change);
	}
	if (moves->arrivals.count)
		error_warn(
			err,
			"an import loses what the provider cannot read back, and some types are "
			"imported by more than their id; read the plan, or use tfstate-migrate --into");
	return error_status(err);
}

static int refuse_more(struct error *err)
{
	return error_refuse(
		err,
		"a multi_state migration only moves objects from one directory to one other; "
		"pick the transfers between two with jq, and write the other records apart");
}

int order_for_two_states(struct arena *arena, const struct changes *changes,
			 struct single_moves *moves, struct error *err)
{
	struct two_states span = changes_two_states(changes, true);
	struct changes *joined = NEW(arena, struct changes, 1);
	struct state_names names = { 0 };

	VEC_ADD(arena, names, span.first);
	VEC_ADD(arena, names, span.second);
	VEC_EACH_PTR (const struct change *change, *changes) {
		if (is_move_or_forget(change))
			return refuse_more(err);
		if (!is_transfer(change))
			continue;
		if (!str_equal(change->state, span.first) ||
		    !str_equal(change->to_state, span.second))
			return refuse_more(err);
		if (move_check(change->from, change->to, false, err) == 0)
			VEC_ADD(arena, *joined, *change);
	}
	if (error_status(err) < 0 ||
	    changes_into_parts(arena, joined, &names, err) < 0)
		return -1;
	if (order_as_commands(arena, joined, false, moves, NO_ERRORS(arena)) <
	    0)
		return error_refuse(
			err,
			"these transfers have one source or one target twice; remove the wrong records");
	VEC_EACH_PTR (struct single_move *move, *moves) {
		if (addr_part(&move->from) == addr_part(&move->to))
			return refuse_more(err);
		move->from = addr_out_of_part(arena, move->from);
		move->to = addr_out_of_part(arena, move->to);
	}
	moves->from_state = span.first;
	moves->to_state = span.second;
	return 0;
}
