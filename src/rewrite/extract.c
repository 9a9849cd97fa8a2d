/*
 * Writes an extract. To the writer it is a rewrite in which everything that is
 * not selected is forgotten, and which has a new lineage.
 */

#include "rewrite/extract.h"

#include "base/map.h"
#include "rewrite/shared.h"
#include "rewrite/write.h"

/*
 * By position, the module instances that stay behind: those that keep an
 * object, and those of which only a child module is selected.
 */
static const bool *find_staying(struct arena *arena, const struct moves *moves,
				const struct relocation *relocation)
{
	const struct state *state = moves->state;
	bool *stays = modules_with_remains(arena, relocation);

	for (size_t i = 1; i < state->module_count; i++)
		if (moves->modules[i] &&
		    relocation->is_module_forgotten[state->modules[i]
							    ->parent->position])
			mark_outwards(stays, state->modules[i]->parent);
	return stays;
}

/*
 * Warn of each provider that is configured in a module which stays behind, as
 * module.a.provider["..."] is if only module.a.t.x is extracted.
 */
static void warn_of_providers(const struct moves *moves,
			      const struct relocation *relocation,
			      struct error *err)
{
	const struct state *state = moves->state;
	struct arena arena = { 0 };
	const bool *stays = find_staying(&arena, moves, relocation);
	struct map reported = { .arena = &arena };

	for (size_t i = 0; i < state->instance_count; i++) {
		const struct instance *instance = &state->instances[i];
		const struct provider *provider =
			instance->objects[0]->provider;

		if (!relocation->is_forgotten[i] && provider->module->depth &&
		    stays[state_module_shared(instance->resource->home,
					      provider->module)
				  ->position] &&
		    map_add(&reported, BYTES_OF(provider)))
			error_warn(
				err,
				"the provider of %s is configured in %.*s, which stays behind; "
				"configure %.*s in the new place too",
				addr_text(&arena, &instance->resource->addr),
				STR_ARG(provider->module->text),
				STR_ARG(provider->local));
	}
	arena_release(&arena);
}

int state_extract(const struct moves *moves,
		  const struct relocation *relocation, struct rope *out,
		  struct error *err)
{
	struct write_options options = { 0 };
	struct states origins = { 0 };

	VEC_ADD(out->arena, origins, moves->state);
	options.lineage = lineage_derive(out->arena, &origins, relocation);
	warn_of_providers(moves, relocation, err);
	return state_write(relocation, options, out, err);
}
