/*
 * Withholds the moves that depend on a withheld one. If t.b -> t.c is withheld,
 * t.b stays occupied, so t.a -> t.b must be withheld too, and so on along the
 * chain.
 */

#include "emit/assumed.h"

#include "base/map.h"

/* A map key for the source or the target of a move, with its state's name. */
static struct str end_of(struct arena *arena, const struct change *change,
			 bool is_target)
{
	const struct addr *addr = is_target ? change->to : change->from;
	struct str state = is_target && change->to_state.ptr ? change->to_state
							     : change->state;

	return str_printf(arena, "%.*s %s", STR_ARG(state),
			  addr ? addr_text(arena, addr) : "");
}

size_t withhold_dependants(struct arena *arena, struct changes *changes,
			   bool reverse)
{
	struct map by_target = { .arena = arena };
	size_t count = 0;

	VEC_EACH_PTR (const struct change *change, *changes)
		count += change->is_withheld;
	if (!count)
		return 0;
	VEC_EACH_PTR (struct change *move, *changes)
		if (is_move(move) || is_transfer(move))
			map_put(&by_target, end_of(arena, move, !reverse),
				move);
	VEC_EACH_PTR (struct change *move, *changes) {
		while (move->is_withheld) {
			move = map_get(&by_target,
				       end_of(arena, move, reverse));
			if (!move || move->is_withheld)
				break;
			move->is_withheld = true;
			count++;
		}
	}
	return count;
}

void comment_out(struct buf *out, size_t start)
{
	struct str rest = str_copy(out->arena, str_skip(buf_str(out), start));

	out->len = start;
	while (rest.len) {
		struct str line = str_cut(&rest, '\n');

		buf_printf(out, "#%s%.*s\n", line.len ? " " : "",
			   STR_ARG(line));
	}
}
