/*
 * Joins the moves that one plan suggests to those that earlier plans gave, and
 * picks the ones that can be made together.
 */

#include "migrate/attempt.h"

static struct map by_source(struct arena *arena, const struct changes *batch)
{
	struct map moves = { .arena = arena };

	for (size_t i = 0; i < batch->count; i++)
		map_put(&moves, addr_str(arena, batch->items[i].from),
			&batch->items[i]);
	return moves;
}

struct changes batch_compose(struct arena *arena, const struct changes *made,
			     const struct changes *batch)
{
	struct map later = by_source(arena, batch),
		   continued = { .arena = arena };
	struct changes all = { 0 };

	VEC_EACH (struct change move, *made) {
		const struct change *next =
			map_get(&later, addr_str(arena, move.to));

		if (next) {
			map_add(&continued, addr_str(arena, move.to));
			move.to = next->to;
			move.why = next->why;
			move.doubt = move.is_assumed ? move.doubt : next->doubt;
			move.is_assumed |= next->is_assumed;
		}
		if (!addr_equal(move.from, move.to))
			VEC_ADD(arena, all, move);
	}
	VEC_EACH_PTR (const struct change *change, *batch)
		if (!map_get(&continued, addr_str(arena, change->from)))
			VEC_ADD(arena, all, *change);
	return all;
}

/*
 * Dropping a move leaves its object where it is, so a move that wanted that
 * address must be dropped too, and so on along the chain. For example, of
 * web[2] -> web[1] and web[1] -> web[0], dropping the second drops the first.
 */
struct changes batch_narrow(struct arena *arena, const struct changes *batch,
			    const struct map *wanted)
{
	struct map destinations = { .arena = arena };
	const struct change *moves = batch->items;
	bool *is_dropped = NEW(arena, bool, batch->count);
	struct changes kept = { 0 };

	for (size_t i = 0; i < batch->count; i++)
		map_put(&destinations, addr_str(arena, moves[i].to), &moves[i]);
	for (size_t i = 0; i < batch->count; i++) {
		if (is_parking(&moves[i]) ||
		    map_get(wanted, addr_str(arena, moves[i].to)))
			continue;
		for (const struct change *move = &moves[i];
		     move && !is_dropped[move - moves];
		     move = map_get(&destinations, addr_str(arena, move->from)))
			is_dropped[move - moves] = true;
	}
	for (size_t i = 0; i < batch->count; i++) {
		const struct change *destination =
			map_get(&destinations, addr_str(arena, moves[i].from));

		if (!is_dropped[i] &&
		    (!is_parking(&moves[i]) ||
		     (destination && !is_dropped[destination - moves])))
			VEC_ADD(arena, kept, moves[i]);
	}
	return kept;
}

struct changes batch_fitting(struct arena *arena, const struct changes *moves,
			     const struct state *state)
{
	struct map leaving = by_source(arena, moves),
		   wanted = { .arena = arena };

	VEC_EACH_PTR (const struct change *change, *moves) {
		const struct addr *to = change->to;

		if (!map_add(&wanted, addr_str(arena, to)))
			return (struct changes){ 0 };
		if (state_find_instance(state, to) &&
		    !map_get(&leaving, addr_str(arena, to)))
			map_put(&wanted, addr_str(arena, to), NULL);
	}
	return batch_narrow(arena, moves, &wanted);
}
