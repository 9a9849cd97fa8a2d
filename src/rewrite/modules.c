#include "rewrite/modules.h"

/* What an instance's move from the module `from` to `to` says of `around`. */
static void vote(struct arena *arena, struct module_fate *fate,
		 const struct module *around, const struct module *from,
		 const struct module *to)
{
	size_t below = from->depth - around->depth;
	struct module image = { .steps = to->steps,
				.depth = to->depth > below ? to->depth - below
							   : 0 };

	/* What only goes further in leaves the module as it is. */
	if (module_shared_names(from, to) >= around->depth)
		image.depth = around->depth;
	if (!fate->to)
		fate->to = module_prefix(arena, to, image.depth);
	else if (!module_same_call(fate->to, &image))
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
			/* A plan has no moves for data sources: they are read anew. */
			if (is_managed || relocation->instances[i])
				vote(arena, fate, m->path, from, to);
		}
	}
	for (size_t i = 0; i < state->module_count; i++) {
		/* If all that it held went elsewhere, the move of it is empty. */
		if (!relocation->modules[i] ||
		    (fates[i].has_objects && !is_reached[i]))
			continue;
		fates[i].to = relocation->modules[i];

		fates[i].is_disputed = false;
	}
	return fates;
}
