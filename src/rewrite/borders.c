/*
 * Decides which dependencies cross the border between two states.
 *
 * In an extract, that is a name which refers to nothing that is taken along,
 * where its scope leaves some object behind. In a merge, it is a name that the
 * object's own state lacks and another of the merged states has.
 *
 * Its declarations are in dependencies.h and shared.h.
 */

#include "rewrite/dependencies.h"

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

static void note_name(struct rewriter *w, struct vertex *name, size_t part)
{
	struct part_name part_name = { name, part };

	if (map_add(&w->merged_names, BYTES_OF(part_name)) &&
	    !map_add(&w->merged_names, BYTES_OF(name)))
		name->received = true;
}

void borders_find(struct rewriter *w)
{
	const struct state *state = w->relocation->state;

	w->merged_names.arena = w->reported.arena = &w->scratch;
	w->leaves_behind = modules_with_remains(&w->scratch, w->relocation);
	/* Note the blocks and calls in which each merged state has objects. */
	for (size_t i = 0; state->is_joined && i < state->entry_count; i++) {
		const struct entry *entry = &state->entries[i];

		if (!entry->object_count)
			continue;
		note_name(w, graph_vertex(&w->graph, &entry->addr),
			  entry->part);
		for (const struct state_module *m = entry->resource->home;
		     m->parent; m = m->parent)
			note_name(w, call_vertex(&w->graph, m->path),
				  entry->part);
	}
}

static const char *reason_for(const struct vertex *name, bool is_kept)
{
	if (is_kept)
		return "which its own state lacks; Terraform would take another resource of that name for it";
	if (name->addr.mode == MODE_DATA)
		return "which does not come along; if the new configuration declares it, it is read anew";
	return "which stays behind; pass that value between the two configurations";
}

bool border_cuts(struct rewriter *w, const struct entry *entry,
		 const struct state_module *scope, const struct vertex *name,
		 bool is_kept)
{
	struct part_name own = { name, entry->part };
	struct buf owner = { .arena = &w->scratch };

	/*
	 * The first state keeps its dependencies: one that refers to nothing
	 * there may be meant for an object that this merge brings in.
	 */
	if (is_kept ? !entry->part || map_get(&w->merged_names, BYTES_OF(own))
		    : !w->leaves_behind[scope->position])
		return false;
	addr_format_config(&owner, &entry->addr);
	buf_printf(&owner, " on %.*s", STR_ARG(name->text));
	if (map_add(&w->reported, buf_str(&owner)))
		error_warn(w->err, "dropped the dependency of %s, %s",
			   buf_cstr(&owner), reason_for(name, is_kept));
	return true;
}
