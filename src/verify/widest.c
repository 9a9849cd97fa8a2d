/*
 * add_widest_blocks() of verification.h: turns the moves of single instances
 * into as few moved blocks as will do.
 */

#include "verify/verification.h"

#include "move/collapse.h"
#include "plan/configuration.h"

static struct collapser *count_instances(struct arena *arena,
					 const struct trial *trial)
{
	const struct state *state = &trial->remote.pulled;
	const struct plan *plan = &trial->plans[BEFORE].plan;
	struct collapser *collapser = collapser_new(arena);

	for (size_t i = 0; i < state->instance_count; i++) {
		struct addr addr = instance_addr(&state->instances[i]);

		if (addr.mode == MODE_MANAGED)
			collapser_count(collapser, &addr, BEFORE);
	}
	for (size_t i = 0; i < plan->count; i++)
		if (plan->changes[i].addr.mode == MODE_MANAGED &&
		    !plan->changes[i].deposed.len &&
		    plan->changes[i].action != ACTION_CREATE)
			collapser_count(collapser, &plan->changes[i].addr,
					AFTER);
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

static struct addr *without_steps(struct arena *arena, const struct addr *addr,
				  size_t depth)
{
	struct addr inner = addr_from_depth(arena, *addr, depth);

	return arena_copy(arena, &inner, sizeof(inner));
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

	if (!depth || move.planned || move.with_module ||
	    move.is_still_declared ||
	    depth + (move.from->mode == MODE_MODULE) != from->depth ||
	    depth + (move.to->mode == MODE_MODULE) != to->depth ||
	    addr_last_key(move.from).kind != KEY_NONE ||
	    addr_last_key(move.to).kind != KEY_NONE)
		return inside;
	inside.module = folder_of_module(arena, root,
					 module_prefix(arena, from, depth));
	if (inside.module) {
		inside.move.from = without_steps(arena, move.from, depth);
		inside.move.to = without_steps(arena, move.to, depth);
	}
	return inside;
}

void add_widest_blocks(struct arena *arena, const struct folder *root,
		       const struct trial *trial, struct placed_moves *blocks)
{
	const struct changes *moves = &trial->found;
	struct collapser *collapser = count_instances(arena, trial);
	struct config_module *config =
		configuration_read(arena, &trial->plans[BEFORE].plan);

	VEC_EACH_PTR (const struct change *change, *moves)
		if (!change->planned)
			collapser_note(collapser, change->from, change->to);
	VEC_EACH (struct change move, *moves) {
		struct addr *from = arena_copy(arena, move.from, sizeof(*from)),
			    *to = arena_copy(arena, move.to, sizeof(*to));

		if (!move.planned && collapser_widen(collapser, from, to) &&
		    !is_declared(config, from))
			move = (struct change){ move.action, from, .to = to };
		VEC_ADD(arena, *blocks, place(arena, root, move));
	}
}
