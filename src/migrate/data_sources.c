#include "migrate/data_sources.h"

#include "base/map.h"

/* Of the managed objects directly in one module instance. */
struct exodus {
	struct str to_state;
	const struct module *to;
	size_t staying; /* those that do not go there */
};

static struct exodus *find_exoduses(struct arena *arena,
				    const struct state *state, struct str name,
				    const struct changes *records)
{
	struct exodus *all = NEW(arena, struct exodus, state->module_count);

	for (size_t i = 0; i < state->instance_count; i++)
		all[state->instances[i].resource->home->position].staying +=
			state->instances[i].resource->addr.mode == MODE_MANAGED;
	VEC_EACH_PTR (const struct change *record, *records) {
		const struct state_module *home =
			is_transfer(record) && str_equal(record->state, name)
				? state_find_module(state, record->from->module)
				: NULL;
		struct exodus *exodus;

		if (!home)
			continue;
		exodus = &all[home->position];
		if (!exodus->to) {
			exodus->to = record->to->module;
			exodus->to_state = record->to_state;
		}
		exodus->staying -=
			module_equal(exodus->to, record->to->module) &&
			str_equal(exodus->to_state, record->to_state);
	}
	return all;
}

void data_sources_follow(struct arena *arena, const struct state *state,
			 struct str name, struct changes *records)
{
	const struct exodus *all = find_exoduses(arena, state, name, records);
	struct map taken = { .arena = arena };

	for (size_t i = 0; i < state->instance_count; i++) {
		const struct resource *resource = state->instances[i].resource;
		const struct exodus *exodus = &all[resource->home->position];
		struct addr *ends;

		if (resource->addr.mode != MODE_DATA ||
		    !resource->home->parent || !exodus->to || exodus->staying)
			continue;
		ends = NEW(arena, struct addr, 2);
		ends[0] = ends[1] = instance_addr(&state->instances[i]);
		ends[1].module = exodus->to;
		/* Where modules are merged, one of each name is enough. */
		if (map_add(&taken, str_from(addr_text(arena, &ends[1]))))
			VEC_ADD(arena, *records,
				(struct change){ .action = STR("transfer"),
						 .from = &ends[0],
						 .to = &ends[1],
						 .state = name,
						 .to_state = exodus->to_state,
						 .why = STR("\"module\"") });
	}
}
