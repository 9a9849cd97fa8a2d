/*
 * add_widest_blocks() of verification.h: turns the moves of single instances
 * into as few moved blocks as will do.
 */

#include "verify/verification.h"

#include "move/collapse.h"
#include "plan/configuration.h"
#include "refactor/older.h"

/*
 * The old side is counted where the older blocks take it, even in a state that
 * has not applied those yet. All the states then give the same blocks.
 */
static struct collapser *count_instances(struct arena *arena,
					 const struct trial *trial)
{
	const struct state *state = &trial->remote.pulled;
	const struct plan *plan = &trial->plans[BEFORE].plan;
	struct collapser *collapser = collapser_new(arena);
	struct map sources = { .arena = arena }; /* by stored address */

	for (size_t i = 0; i < plan->count; i++) {
		const struct planned *change = &plan->changes[i];

		if (change->addr.mode != MODE_MANAGED || change->deposed.len ||
		    change->action == ACTION_CREATE)
			continue;
		collapser_count(collapser, &change->addr, AFTER);
		if (change->previous)
			map_put(&sources, addr_str(arena, change->previous),
				&change->addr);
	}
	VEC_EACH_PTR (const struct change *move, trial->found)
		map_put(&sources, addr_str(arena, move->from),
			block_source(move));
	for (size_t i = 0; i < state->instance_count; i++) {
		struct addr addr = instance_addr(&state->instances[i]);
		const struct addr *source =
			map_get(&sources, addr_str(arena, &addr));

		if (addr.mode == MODE_MANAGED)
			collapser_count(collapser, source ? source : &addr,
					BEFORE);
	}
	return collapser;
}

/*
 * Terraform rejects a block without keys if what it moves from is still
 * declared.
 */
static bool is_declared(struct config_module *config, const struct addr *from)
{
	return addr_last_key(from).kind == KEY_NONE &&
	       config_find(config, from);
}

/*
 * Put a block into the module where the rename happened, so that all its
 * callers get it: module.m.aws_eip.a -> module.m.aws_eip.b becomes aws_eip.a ->
 * aws_eip.b inside the code of module.m. A move with keys stays in the root,
 * since keys depend on values, which differ between callers.
 */
static struct placed_move place(struct arena *arena, const struct folder *root,
				struct change move)
{
	const struct module *from = move.from->module, *to = move.to->module;
	size_t depth = module_shared_steps(from, to);
	struct placed_move inside = { .move = move };

	if (!depth || move.with_module || move.is_still_declared ||
	    depth + (move.from->mode == MODE_MODULE) != from->depth ||
	    depth + (move.to->mode == MODE_MODULE) != to->depth ||
	    addr_last_key(move.from).kind != KEY_NONE ||
	    addr_last_key(move.to).kind != KEY_NONE)
		return inside;
	inside.module = folder_of_module(arena, root,
					 module_prefix(arena, from, depth));
	if (inside.module) {
		inside.move.from = addr_new(
			arena, addr_from_depth(arena, *move.from, depth));
		inside.move.to = addr_new(
			arena, addr_from_depth(arena, *move.to, depth));
	}
	return inside;
}

void add_widest_blocks(struct arena *arena, const struct folder *root,
		       const struct trial *trial, struct placed_moves *blocks)
{
	struct collapser *collapser = count_instances(arena, trial);
	struct config_module *config =
		configuration_read(arena, &trial->plans[BEFORE].plan);
	struct map olders = { .arena = arena };
	struct changes moves = { 0 };

	VEC_EACH (struct change move, trial->found) {
		if (move.planned)
			move.with_module = NULL;
		move.from = block_source(&move);
		move.planned = NULL;
		/* The older blocks make all of this move. */
		if (addr_equal(move.from, move.to))
			continue;
		collapser_note(collapser, move.from, move.to);
		VEC_ADD(arena, moves, move);
	}
	VEC_EACH (struct change move, moves) {
		struct addr *from = addr_new(arena, *move.from),
			    *to = addr_new(arena, *move.to);

		if (collapser_widen(collapser, from, to) &&
		    !is_declared(config, from))
			move = (struct change){ move.action, from, .to = to };
		if (!move.with_module)
			move.to = free_target(&olders, root, move.to);
		VEC_ADD(arena, *blocks, place(arena, root, move));
	}
}
