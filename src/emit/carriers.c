/*
 * order_as_blocks() of order.h. A record may say that its instance goes with
 * its module. This file then tries to write one moved block for that module,
 * and falls back on a block for each instance.
 */

#include "emit/order.h"

#include "move/compose.h"

/* The records, plus one move for each module that is some `with_module`. */
static struct changes with_modules(struct arena *arena,
				   const struct changes *changes)
{
	struct map seen = { .arena = arena };
	struct changes all = { 0 };

	VEC_EACH_PTR (const struct change *change, *changes) {
		const struct addr *from = change->with_module;
		struct addr to;

		VEC_ADD(arena, all, *change);
		if (!from || !is_move(change) || change->is_withheld ||
		    from->mode != MODE_MODULE ||
		    !is_inside(change->from, from->module) ||
		    change->to->module->depth < from->module->depth ||
		    !map_add(&seen, from->module->text))
			continue;
		to = addr_of_module(module_prefix(arena, change->to->module,
						  from->module->depth));
		VEC_ADD(arena, all,
			(struct change){
				.action = STR("move"),
				.from = from,
				.to = arena_copy(arena, &to, sizeof(to)) });
	}
	return all;
}

static int order(struct arena *arena, const struct changes *changes,
		 bool reverse, struct single_moves *moves, struct error *err)
{
	struct jobs jobs;

	if (jobs_make(arena, changes, (struct job_options){ reverse, true },
		      &jobs, err) < 0)
		return -1;
	return order_for_blocks(&jobs, moves, err);
}

int order_as_blocks(struct arena *arena, const struct changes *changes,
		    bool reverse, struct single_moves *moves, struct error *err)
{
	struct changes all = reverse ? *changes : with_modules(arena, changes);

	/*
	 * The module's block fails if names chain inside the module. Each
	 * instance then needs a block that leads straight to its final address.
	 */
	if (all.count > changes->count &&
	    order(arena, &all, false, moves,
		  &(struct error){ .arena = arena }) == 0)
		return 0;
	return order(arena, changes, reverse, moves, err);
}
