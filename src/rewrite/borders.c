#include "rewrite/borders.h"

struct holding {
	const struct vertex *name;
	size_t part;
};

void mark_outwards(bool *marks, const struct state_module *module)
{
	for (; module && !marks[module->position]; module = module->parent)
		marks[module->position] = true;
}

bool *modules_with_remains(struct arena *arena,
			   const struct relocation *relocation)
{
	const struct state *state = relocation->state;
	bool *marks = NEW(arena, bool, state->module_count);

	for (size_t i = 0; relocation->is_extract && i < state->instance_count;
	     i++)
		if (relocation->is_forgotten[i])
			mark_outwards(marks,
				      state->instances[i].resource->home);
	return marks;
}

static void hold(struct borders *borders, struct vertex *name, size_t part)
{
	struct holding holding = { name, part };

	if (map_add(&borders->held, BYTES_OF(holding)) &&
	    !map_add(&borders->held, BYTES_OF(name)))
		name->received = true;
}

static void find_held(struct borders *borders, struct graph *graph)
{
	const struct state *state = borders->relocation->state;

	for (size_t i = 0; i < state->entry_count; i++) {
		const struct entry *entry = &state->entries[i];

		if (!entry->object_count)
			continue;
		hold(borders, graph_vertex(graph, &entry->addr), entry->part);
		for (const struct state_module *m = entry->resource->home;
		     m->parent; m = m->parent)
			hold(borders,
			     graph_vertex(graph,
					  &(struct addr){ .module = m->path }),
			     entry->part);
	}
}

struct borders borders_find(struct graph *graph,
			    const struct relocation *relocation)
{
	struct borders borders = {
		.relocation = relocation,
		.leaves_behind = modules_with_remains(graph->arena, relocation),
		.held = { .arena = graph->arena },
		.reported = { .arena = graph->arena },
	};

	if (relocation->state->is_joined)
		find_held(&borders, graph);
	return borders;
}

static const char *reason_for(const struct vertex *name, bool is_kept)
{
	if (is_kept)
		return "which its own state lacks; Terraform would take another resource of that name for it";
	if (name->addr.mode == MODE_DATA)
		return "which does not come along; if the new configuration declares it, it is read anew";
	return "which stays behind; pass that value between the two configurations";
}

bool border_cuts(struct borders *borders, const struct entry *entry,
		 const struct vertex *name, bool is_kept, struct error *err)
{
	const struct state_module *scope =
		state_module_shared(entry->resource->home, name->addr.module);
	struct holding own = { name, entry->part };
	struct buf owner = { .arena = borders->held.arena };

	/* The first part's edges are its own affair, and may wait for this very merge. */
	if (is_kept ? !entry->part || map_get(&borders->held, BYTES_OF(own))
		    : !borders->leaves_behind[scope->position])
		return false;
	addr_format_config(&owner, &entry->addr);
	buf_printf(&owner, " on %.*s", STR_ARG(name->text));
	if (map_add(&borders->reported, buf_str(&owner)))
		error_warn(err, "dropped the dependency of %s, %s",
			   buf_cstr(&owner), reason_for(name, is_kept));
	return true;
}
