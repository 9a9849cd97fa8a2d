/*
 * Makes a move such as web[0] to web["a"] for every instance that may exist,
 * and chooses the module that gets its moved block. Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "move/expand.h"

/*
 * Whether the keys may differ between runs of a module's code: they come from
 * one of its variables or from a data source, say, or are pinned in a variable.
 */
static bool vary_in(const struct group *group, const struct folder *folder)
{
	if (group->is_pinned)
		return !group->pinned.value;
	VEC_EACH (const struct declaration *variable, group->origins.variables)
		if (variable->folder == folder)
			return true;
	return group->origins.varies_by_run || group->origins.data.count;
}

static const struct sample *first_with_keys(const struct group *group)
{
	VEC_EACH_PTR (const struct sample *sample, group->samples)
		if (sample->has_keys && sample->is_relevant)
			return sample;
	return NULL;
}

bool has_fixed_keys(const struct group *group)
{
	return !vary_in(group, group->folder) &&
	       (group->is_pinned || !group->origins.variables.count) &&
	       first_with_keys(group);
}

/* The move of each instance that the sample gives the group, in `module`. */
static struct changes moves_of(struct arena *arena, const struct group *group,
			       const struct sample *sample,
			       const struct module *module)
{
	struct changes all = { 0 };

	VEC_EACH (const struct member *member, group->members) {
		struct addr block =
			declaration_addr(arena, member->block, module);

		for (size_t i = 0; i < sample->keys.count; i++) {
			struct key index = INT_KEY((int64_t)i);
			struct key key = STRING_KEY(sample->keys.items[i]);

			VEC_ADD(arena, all,
				move_new(arena,
					 addr_with_last_key(arena, &block,
							    index),
					 addr_with_last_key(arena, &block,
							    key)));
		}
	}
	return all;
}

/* Add a sample's moved blocks. A data source is read anew, and needs none. */
static void add_blocks(struct arena *arena, const struct group *group,
		       const struct sample *sample, const struct folder *folder,
		       const struct module *module, struct placed_moves *blocks)
{
	struct changes moves = moves_of(arena, group, sample, module);

	VEC_EACH (struct change move, moves)
		if (needs_block(&move))
			VEC_ADD(arena, *blocks,
				(struct placed_move){ folder, move });
}

void add_fixed_blocks(const struct conversion *v, struct placed_moves *blocks)
{
	VEC_EACH (const struct group *group, v->groups)
		if (has_fixed_keys(group))
			add_blocks(v->arena, group, first_with_keys(group),
				   group->folder, &root_module, blocks);
}

/*
 * A block goes into the innermost module that decides the keys by itself. If
 * module.app passes on its own local list to module.app.module.dns, that is
 * module.app.
 */
static void place_blocks(struct arena *arena, const struct group *group,
			 const struct sample *sample,
			 struct placed_moves *blocks)
{
	const struct module *module = sample->caller->module;
	struct scope scope = sample->caller->scope;
	size_t depth = module->depth;

	for (; depth && vary_in(group, scope.folder); depth--)
		scope = scope_outside(scope);
	if (vary_in(group, scope.folder))
		scope.folder = NULL;
	add_blocks(arena, group, sample, scope.folder,
		   module_join(arena, &root_module, module, depth), blocks);
}

/*
 * The blocks name the instances of each call that place_blocks() leaves, as in
 * module.app["eu"].aws_instance.web[0].
 */
void add_move_variables(struct arena *arena, const struct group *group,
			struct declarations *variables)
{
	struct origins origins = { .variables = *variables };
	struct map seen = { .arena = arena };

	VEC_EACH (const struct declaration *variable, group->variables)
		VEC_ADD(arena, origins.variables, variable);
	VEC_EACH (const struct declaration *variable, group->origins.variables)
		VEC_ADD(arena, origins.variables, variable);
	VEC_EACH_PTR (const struct call_path *path, group->folder->paths) {
		for (const struct call_chain *chain = path->calls;
		     chain && vary_in(group, chain->call->called);
		     chain = chain->outer) {
			const struct declaration *call = chain->call;

			if (!map_add(&seen, BYTES_OF(call)))
				continue;
			trace_origins(arena, call->folder,
				      hcl_value(call->node, "count"), NULL,
				      &origins);
			trace_origins(arena, call->folder,
				      hcl_value(call->node, "for_each"),
				      &(struct part_of){ .kind = ITS_KEYS },
				      &origins);
		}
	}
	*variables = origins.variables;
}

int add_moves(const struct conversion *v, const struct evidence *evidence,
	      struct relocation *relocation, struct placed_moves *blocks)
{
	struct moves moves = moves_new(v->arena, evidence->state);

	VEC_EACH (const struct group *group, v->groups) {
		bool is_fixed = has_fixed_keys(group);

		VEC_EACH_PTR (const struct sample *sample, group->samples) {
			const struct caller *caller = sample->caller;
			struct changes own;

			if (caller->evidence != evidence || !sample->has_keys ||
			    !(sample->is_relevant || is_fixed))
				continue;
			if (!is_fixed)
				place_blocks(v->arena, group, sample, blocks);
			own = moves_of(v->arena, group, sample, caller->module);
			if (moves_claim_records(&moves, &own, "the edit", true,
						v->err) < 0)
				return -1;
		}
	}
	return moves_settle(&moves, relocation, v->err);
}
