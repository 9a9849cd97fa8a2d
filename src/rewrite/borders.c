/*
 * Decides which dependencies cross the border between two states.
 *
 * In an extract, that is a name which refers to nothing that is taken along,
 * where its scope leaves some object behind. In a merge, it is a name that the
 * object's own state lacks and another of the merged states has.
 */

#include "rewrite/borders.h"

/* A name, and the number of a merged state that has it. */
struct part_name {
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

static void note_name(struct borders *borders, struct vertex *name, size_t part)
{
	struct part_name part_name = { name, part };

	if (map_add(&borders->names, BYTES_OF(part_name)) &&
	    !map_add(&borders->names, BYTES_OF(name)))
		name->received = true;
}

/*
 * Note the blocks and the module calls in which each merged state has objects.
 */
static void note_names(struct borders *borders, struct graph *graph)
{
	const struct state *state = borders->relocation->state;

	for (size_t i = 0; i < state->entry_count; i++) {
		const struct entry *entry = &state->entries[i];

		if (!entry->object_count)
			continue;
		note_name(borders, graph_vertex(graph, &entry->addr),
			  entry->part);
		for (const struct state_module *m = entry->resource->home;
		     m->parent; m = m->parent)
			note_name(borders, call_vertex(graph, m->path),
				  entry->part);
	}
}

struct borders borders_find(struct graph *graph,
			    const struct relocation *relocation)
{
	struct borders borders = {
		.relocation = relocation,
		.leaves_behind = modules_with_remains(graph->arena, relocation),
		.names = { .arena = graph->arena },
		.reported = { .arena = graph->arena },
	};

	if (relocation->state->is_joined)
		note_names(&borders, graph);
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
	struct part_name own = { name, entry->part };
	struct buf owner = { .arena = borders->names.arena };

	/*
	 * The first state keeps its dependencies: one that refers to nothing
	 * there may be meant for an object that this merge brings in.
	 */
	if (is_kept ? !entry->part || map_get(&borders->names, BYTES_OF(own))
		    : !borders->leaves_behind[scope->position])
		return false;
	addr_format_config(&owner, &entry->addr);
	buf_printf(&owner, " on %.*s", STR_ARG(name->text));
	if (map_add(&borders->reported, buf_str(&owner)))
		error_warn(err, "dropped the dependency of %s, %s",
			   buf_cstr(&owner), reason_for(name, is_kept));
	return true;
}
