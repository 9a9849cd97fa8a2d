/*
 * data_sources_follow() of attempt.h: when a whole module goes to another
 * state, its data sources go too.
 */

#include "migrate/attempt.h"

/* Where the managed objects that are directly in one module instance go. */
struct departure {
	struct str to_state;
	const struct module *to;
	size_t staying; /* how many stay, or go somewhere else */
};

static struct departure *find_departures(struct arena *arena,
					 const struct state *state,
					 struct str name,
					 const struct changes *records)
{
	struct departure *all =
		NEW(arena, struct departure, state->module_count);

	for (size_t i = 0; i < state->instance_count; i++)
		all[state->instances[i].resource->home->position].staying +=
			state->instances[i].resource->addr.mode == MODE_MANAGED;
	VEC_EACH_PTR (const struct change *record, *records) {
		const struct state_module *home =
			is_transfer(record) && str_equal(record->state, name)
				? state_find_module(state, record->from->module)
				: NULL;
		struct departure *departure;

		if (!home)
			continue;
		departure = &all[home->position];
		if (!departure->to) {
			departure->to = record->to->module;
			departure->to_state = record->to_state;
		}
		departure->staying -=
			module_equal(departure->to, record->to->module) &&
			str_equal(departure->to_state, record->to_state);
	}
	return all;
}

void data_sources_follow(struct arena *arena, const struct state *state,
			 struct str name, struct changes *records)
{
	const struct departure *all =
		find_departures(arena, state, name, records);
	struct map taken = { .arena = arena };

	for (size_t i = 0; i < state->instance_count; i++) {
		const struct resource *resource = state->instances[i].resource;
		const struct departure *departure =
			&all[resource->home->position];
		struct addr *ends;

		if (resource->addr.mode != MODE_DATA ||
		    !resource->home->parent || !departure->to ||
		    departure->staying)
			continue;
		ends = NEW(arena, struct addr, 2);
		ends[0] = ends[1] = instance_addr(&state->instances[i]);
		ends[1].module = departure->to;
		/*
		 * If several modules become one, only one data source of each
		 * name can go.
		 */
		if (map_add(&taken, addr_str(arena, &ends[1])))
			VEC_ADD(arena, *records,
				(struct change){ .action = STR("transfer"),
						 .from = &ends[0],
						 .to = &ends[1],
						 .state = name,
						 .to_state =
							 departure->to_state,
						 .why = STR("\"module\"") });
	}
}
