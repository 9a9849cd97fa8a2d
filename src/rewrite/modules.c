/*
 * Works out where each module instance goes. A move of the module itself
 * settles that; otherwise each instance inside the module has a vote.
 *
 * Its declarations are in shared.h.
 */

#include "rewrite/shared.h"

/*
 * An instance moves from the module `from` to `to`. Note what that implies for
 * `around`, which is `from` or a module around it. A move from
 * module.a.module.x to module.b.module.x implies that module.a goes to
 * module.b.
 */
static void vote(struct arena *arena, struct module_fate *fate,
		 const struct module *around, const struct module *from,
		 const struct module *to)
{
	size_t below = from->depth - around->depth;
	struct module implied = { .steps = to->steps,
				  .depth = to->depth > below ? to->depth - below
							     : 0 };

	/* An instance that stays within the call says that the call stays. */
	if (module_shared_names(from, to) >= around->depth)
		implied.depth = around->depth;
	if (!fate->to)
		fate->to = module_prefix(arena, to, implied.depth);
	else if (!module_same_call(fate->to, &implied))
		fate->is_disputed = true;
}

const struct module_fate *module_fates(struct arena *arena,
				       const struct relocation *relocation)
{
	const struct state *state = relocation->state;
	struct module_fate *fates =
		NEW(arena, struct module_fate, state->module_count);
	bool *is_reached = NEW(arena, bool, state->module_count);

	for (size_t i = 0; i < state->instance_count; i++) {
		const struct resource *resource = state->instances[i].resource;
		const struct module *from = resource->addr.module;
		const struct module *to =
			relocated(relocation, &state->instances[i]).module;
		bool is_managed = resource->addr.mode == MODE_MANAGED;

		for (const struct state_module *m = resource->home;
		     m->parent && !relocation->is_forgotten[i]; m = m->parent) {
			const struct module *stated =
				relocation->modules[m->position];
			struct module_fate *fate = &fates[m->position];

			fate->has_objects = true;
			fate->keeps_objects |=
				is_managed && module_same_call(from, to);
			is_reached[m->position] |=
				stated && module_contains(stated, to);
			/*
			 * A data source that stays has no vote: a plan has no
			 * moves for data sources, which are read anew.
			 */
			if (is_managed || relocation->instances[i])
				vote(arena, fate, m->path, from, to);
		}
	}
	for (size_t i = 0; i < state->module_count; i++) {
		/*
		 * Ignore a module's move if all its instances went elsewhere.
		 */
		if (!relocation->modules[i] ||
		    (fates[i].has_objects && !is_reached[i]))
			continue;
		fates[i].to = relocation->modules[i];
		fates[i].is_disputed = false;
	}
	return fates;
}
