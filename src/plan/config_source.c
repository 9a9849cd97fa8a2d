/*
 * Traces a count or for_each back to where it starts. If aws_eip.a has count =
 * length(aws_instance.web), and aws_instance.web has count =
 * length(local.names), then both start at local.names. Serves configuration.h.
 */

#include "plan/config_module.h"

/*
 * The references that were visited, and the sum of the hashes of the last ones.
 */
struct sources {
	struct map seen;
	uint64_t sum;
};

/*
 * The expression that `ref` stands for: the argument that sets a variable, the
 * count or for_each of a block, or an output of a module that has neither. NULL
 * if there is none. `*module` becomes the module that the expression is in.
 */
static const struct json *behind(const struct raw_ref *ref,
				 const struct config_module **module)
{
	const struct config_block *block =
		config_block_in(*module, ref->parts[0], ref->parts[1]);
	const struct config_block *call = (*module)->call;
	const struct argument *given = NULL;

	if (ref_starts(ref, "var") && call) {
		given = map_get(&call->arguments, ref->parts[1]);
		*module = call->module;
	} else if (block && (block->repetition || !block->called)) {
		return block->repetition;
	} else if (block) {
		*module = block->called;
		given = map_get(&block->called->outputs.arguments,
				ref->parts[2]);
	}
	return given ? given->expression : NULL;
}

/*
 * Add each reference of `expression` that leads no further, and follow the
 * others. Return whether the expression has any references.
 */
static bool add_sources(struct sources *s, const struct config_module *module,
			const struct json *expression, size_t hops)
{
	struct raw_refs all = { 0 };

	gather_refs(s->seen.arena, expression, &all);
	VEC_EACH_PTR (const struct raw_ref *ref, all) {
		const struct config_module *origin = module;
		const struct json *passed_on = behind(ref, &origin);
		uint64_t hash = hash_mix(str_hash(module->path->text),
					 str_hash(ref->text));

		if (!map_add(&s->seen, BYTES_OF(hash)) ||
		    (hops < MAX_HOPS &&
		     add_sources(s, origin, passed_on, hops + 1)))
			continue;
		s->sum += hash;
	}
	return all.count > 0;
}

uint64_t config_source(const struct config_block *block)
{
	struct arena scratch = { 0 };
	struct sources s = { .seen = { .arena = &scratch } };

	if (block)
		add_sources(&s, block->module, block->repetition, 0);
	arena_release(&scratch);
	return s.sum;
}
