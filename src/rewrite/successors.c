/*
 * Works out what each name in a list of dependencies becomes. Each instance is
 * indexed under its old name, once for its own module instance and once for
 * each module around that, so that a lookup from any scope is one step.
 *
 * Its declarations are in dependencies.h.
 */

#include "rewrite/dependencies.h"

/* A name, and the module instance in which it is looked up. */
struct scoped {
	const struct state_module *scope;
	const struct vertex *name;
};

/*
 * Add a successor, once, in `scope` and in each module around that. The map
 * doubles as the set of those that are added already; those keys are longer, so
 * they cannot clash with a `struct scoped`.
 */
static void add(struct map *map, const struct state_module *scope,
		const struct vertex *name, struct vertex *successor)
{
	for (; scope; scope = scope->parent) {
		const void *triple[] = { scope, name, successor };
		struct scoped scoped = { scope, name };
		struct vertices *found;

		if (!map_add(map, BYTES_OF(triple)))
			return;
		found = MAP_ENSURE(map, BYTES_OF(scoped), struct vertices);
		VEC_ADD(map->arena, *found, successor);
	}
}

static const struct vertices *find(const struct map *map,
				   const struct state_module *scope,
				   const struct vertex *name)
{
	struct scoped scoped = { scope, name };

	return map_get(map, BYTES_OF(scoped));
}

void successors_trace(struct rewriter *w, bool modules_too)
{
	const struct relocation *relocation = w->relocation;
	const struct state *state = relocation->state;
	struct vertex **owners =
		NEW(&w->scratch, struct vertex *, state->instance_count);

	w->owners = owners;
	w->by_scope.arena = w->module_calls.arena = w->absent.arena =
		&w->scratch;
	for (size_t i = 0; i < state->instance_count; i++) {
		const struct instance *instance = &state->instances[i];
		const struct resource *resource = instance->resource;
		struct addr to = relocated(relocation, instance);
		struct vertex *before;

		if (relocation->is_forgotten[i])
			continue;
		if (instance > resource->instances && owners[i - 1] &&
		    addr_same_block(&to, &owners[i - 1]->addr)) {
			owners[i] = owners[i - 1];
			continue;
		}
		owners[i] = graph_vertex(&w->graph, &to);
		before = graph_vertex(&w->graph, &resource->addr);
		owners[i]->received |= before != owners[i];
		add(&w->by_scope, resource->home, before, owners[i]);
		for (const struct state_module *m = resource->home;
		     modules_too && m->parent; m = m->parent)
			add(&w->by_scope, m->parent,
			    call_vertex(&w->graph, m->path), owners[i]);
	}
}

const struct vertices *successors_of(const struct rewriter *w,
				     const struct state_module *scope,
				     const struct vertex *name)
{
	return find(&w->by_scope, scope, name);
}

/*
 * Where a module instance goes. It counts as staying if that is unclear, or if
 * its contents go to the root.
 */
static const struct module *destination(const struct rewriter *w,
					const struct state_module *module)
{
	const struct module_fate *fate = &w->fates[module->position];

	return fate->to && fate->to->depth && fate->has_objects &&
			       !fate->is_disputed
		       ? fate->to
		       : module->path;
}

static void trace_calls(struct rewriter *w)
{
	const struct state *state = w->relocation->state;

	w->fates = module_fates(&w->scratch, w->relocation);
	for (size_t i = 1; i < state->module_count; i++) {
		const struct state_module *module = state->modules[i];

		add(&w->module_calls, module,
		    call_vertex(&w->graph, module->path),
		    call_vertex(&w->graph, destination(w, module)));
	}
}

/*
 * A block with count = 0 in `scope` may have instances in other instances of
 * its module. If those all go to one block, within the module that `scope` goes
 * to, return that block; otherwise NULL.
 */
static struct vertex *renamed_elsewhere(const struct rewriter *w,
					const struct state_module *scope,
					const struct vertex *name)
{
	const struct vertices *all =
		find(&w->by_scope, w->relocation->state->modules[0], name);
	const struct module *around = destination(w, scope);

	if (!all || all->count > 1 ||
	    module_shared_names(around, all->items[0]->addr.module) <
		    around->depth)
		return NULL;
	return all->items[0];
}

/*
 * Add `name` as it is after the move of the innermost module in its address
 * that the state has: once for each call that the module's instances go to.
 */
static void follow_module(struct rewriter *w, const struct state_module *scope,
			  const struct vertex *name, struct vertices *found)
{
	struct arena *arena = &w->scratch;
	const struct module *module = name->addr.module;

	for (size_t depth = module->depth; depth && !found->count; depth--) {
		const struct vertices *calls =
			find(&w->module_calls, scope,
			     call_vertex(&w->graph,
					 module_prefix(arena, module, depth)));

		for (size_t i = 0; calls && i < calls->count; i++) {
			struct addr addr = name->addr;

			addr.module =
				module_join(arena, calls->items[i]->addr.module,
					    module, depth);
			VEC_ADD(arena, *found, graph_vertex(&w->graph, &addr));
		}
	}
}

const struct vertices *successors_of_absent(struct rewriter *w,
					    const struct state_module *scope,
					    struct vertex *name)
{
	struct scoped scoped = { scope, name };
	struct vertices *found =
		MAP_ENSURE(&w->absent, BYTES_OF(scoped), struct vertices);
	struct vertex *renamed;

	if (found->count)
		return found;
	if (!w->fates)
		trace_calls(w);
	renamed = renamed_elsewhere(w, scope, name);
	if (!renamed)
		follow_module(w, scope, name, found);
	if (!found->count)
		VEC_ADD(&w->scratch, *found, renamed ? renamed : name);
	return found;
}
