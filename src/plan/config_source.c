#include "plan/config_source.h"

#include "plan/config_module.h"
#include "plan/mention.h"

struct sources {
	struct map seen;
	uint64_t sum;
};

/* The expression that a mention only passes on, if any, and the module that it is in. */
static const struct json *behind(const struct mention *mention,
				 const struct config_module **module)
{
	const struct config_block *block =
		config_block_in(*module, mention->parts[0], mention->parts[1]);
	const struct config_block *call = (*module)->call;
	const struct argument *given = NULL;

	if (mention_starts(mention, "var") && call) {
		given = map_get(&call->arguments, mention->parts[1]);
		*module = call->module;
	} else if (block && (block->repetition || !block->called)) {
		return block->repetition;
	} else if (block) {
		*module = block->called;
		given = map_get(&block->called->outputs.arguments,
				mention->parts[2]);
	}
	return given ? given->expression : NULL;
}

/* Returns whether the expression mentions anything. */
static bool add_sources(struct sources *s, const struct config_module *module,
			const struct json *expression, size_t hops)
{
	struct mentions all = { 0 };

	gather_mentions(s->seen.arena, expression, &all);
	VEC_EACH_PTR (const struct mention *mention, all) {
		const struct config_module *origin = module;
		const struct json *passed_on = behind(mention, &origin);
		uint64_t hash = hash_mix(str_hash(module->path->text),
					 str_hash(mention->text));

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
