/*
 * Makes a move such as web[0] to web["a"] for every instance that may exist,
 * and chooses the module that gets its moved block. Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "move/set.h"

/*
 * Whether the keys may differ between runs of a module's code: they come from one
 * of its variables or from a data source, say, or are pinned in a variable.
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

static struct change move_of(struct arena *arena, const struct member *member,
			     const struct module *module,
			     const struct sample *sample, size_t index)
{
	struct addr whole = declaration_addr(arena, member->block, module),
		    *ends = NEW(arena, struct addr, 2);

	ends[0] = addr_with_last_key(arena, &whole, INT_KEY((int64_t)index));
	ends[1] = addr_with_last_key(arena, &whole,
				     STRING_KEY(sample->keys.items[index]));
	return (struct change){ STR("move"), &ends[0], .to = &ends[1] };
}

/* Add a sample's moved blocks. A data source is read anew, and needs none. */
static void add_blocks(struct arena *arena, const struct group *group,
		       const struct sample *sample, const struct folder *folder,
		       const struct module *module, struct placed_moves *blocks)
{
	VEC_EACH (const struct member *member, group->members) {

		for (size_t i = 0; i < sample->keys.count; i++) {
			struct placed_move block = {
				folder,
				move_of(arena, member, module, sample, i)
			};

			if (has_objects(member->block))
				VEC_ADD(arena, *blocks, block);
		}
	}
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

/* Claim the move of each instance of the member that the state has. */
static int claim_all(const struct conversion *v, struct moves *moves,
		     const struct member *member, const struct sample *sample)
{
	for (size_t i = 0; i < sample->keys.count; i++) {
		struct change move = move_of(v->arena, member,
					     sample->caller->module, sample, i);
		struct claim claim = { *move.to, addr_last_key(move.to),
				       .origin = "the edit" };
		struct subject subject = { 0 };

		if (member->block->kind == DECLARED_CALL)
			subject.module = state_find_module(moves->state,
							   move.from->module);
		else if (state_find_instance(moves->state, move.from))
			subject = subject_of_instance(
				state_find_instance(moves->state, move.from));
		if (subject.module &&
		    moves_claim(moves, subject, &claim, v->err) < 0)
			return -1;
	}
	return 0;
}

int add_moves(const struct conversion *v, const struct evidence *evidence,
	      struct relocation *relocation, struct placed_moves *blocks)
{
	struct moves moves = moves_new(v->arena, evidence->state);

	VEC_EACH (const struct group *group, v->groups) {
		bool is_fixed = has_fixed_keys(group);

		VEC_EACH_PTR (const struct sample *sample, group->samples) {
			if (sample->caller->evidence != evidence ||
			    !sample->has_keys ||
			    !(sample->is_relevant || is_fixed))
				continue;
			if (!is_fixed)
				place_blocks(v->arena, group, sample, blocks);
			VEC_EACH (struct member *member, group->members)
				if (claim_all(v, &moves, member, sample) < 0)
					return -1;
		}
	}
	return moves_settle(&moves, relocation, v->err);
}
