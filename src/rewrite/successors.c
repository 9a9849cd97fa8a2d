/*
 * Works out what each name in a list of dependencies becomes. Each instance is
 * indexed under its old name, once for its own module instance and once for
 * each module around that, so that a lookup from any scope is one step.
 */

#include "rewrite/successors.h"

#include "rewrite/shared.h"

/* A name, and the module instance in which it is looked up. */
struct scoped {
	const struct state_module *scope;
	const struct vertex *name;
};

/*
 * Add a successor, once. The map doubles as the set of those that are added
 * already; those keys are longer, so they cannot clash with a `struct scoped`.
 */
static void add(struct successors *s, struct map *map, struct scoped scoped,
		struct vertex *successor)
{
	const void *triple[] = { scoped.scope, scoped.name, successor };
	struct vertices *found;

	if (!map_add(map, BYTES_OF(triple)))
		return;
	found = MAP_ENSURE(map, BYTES_OF(scoped), struct vertices);
	VEC_ADD(s->graph->arena, *found, successor);
}

/* Add a successor in `scope`, and in each module around that. */
static void add_from(struct successors *s, struct map *map,
		     const struct state_module *scope,
		     const struct vertex *name, struct vertex *successor)
{
	for (; scope; scope = scope->parent)
		add(s, map, (struct scoped){ scope, name }, successor);
}

static const struct vertices *find(const struct map *map,
				   const struct state_module *scope,
				   const struct vertex *name)
{
	struct scoped scoped = { scope, name };

	return map_get(map, BYTES_OF(scoped));
}

struct successors successors_trace(struct graph *graph,
				   const struct relocation *relocation,
				   bool modules_too)
{
	const struct state *state = relocation->state;
	struct vertex **owners =
		NEW(graph->arena, struct vertex *, state->instance_count);
	struct successors s = { .relocation = relocation,
				.graph = graph,
				.owners = owners };

	s.by_scope.arena = s.module_calls.arena = s.absent.arena = graph->arena;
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
		owners[i] = graph_vertex(graph, &to);
		before = graph_vertex(graph, &resource->addr);
		owners[i]->received |= before != owners[i];
		add_from(&s, &s.by_scope, resource->home, before, owners[i]);
		for (const struct state_module *m = resource->home;
		     modules_too && m->parent; m = m->parent)
			add_from(&s, &s.by_scope, m->parent,
				 call_vertex(graph, m->path), owners[i]);
	}
	return s;
}

const struct vertices *successors_of(const struct successors *successors,
				     const struct state_module *home,
				     const struct vertex *name)
{
	return find(&successors->by_scope,
		    state_module_shared(home, name->addr.module), name);
}

/*
 * Where a module instance goes. It counts as staying if that is unclear, or if
 * its contents go to the root.
 */
static const struct module *destination(const struct successors *s,
					const struct state_module *module)
{
	const struct module_fate *fate = &s->fates[module->position];

	return fate->to && fate->to->depth && fate->has_objects &&
			       !fate->is_disputed
		       ? fate->to
		       : module->path;
}

static void trace_calls(struct successors *s)
{
	const struct state *state = s->relocation->state;

	s->fates = module_fates(s->graph->arena, s->relocation);
	for (size_t i = 1; i < state->module_count; i++) {
		const struct state_module *module = state->modules[i];

		add_from(s, &s->module_calls, module,
			 call_vertex(s->graph, module->path),
			 call_vertex(s->graph, destination(s, module)));
	}
}

/*
 * A block with count = 0 in `scope` may have instances in other instances of
 * its module. If those all go to one block, within the module that `scope` goes
 * to, return that block; otherwise NULL.
 */
static struct vertex *renamed_elsewhere(const struct successors *s,
					const struct state_module *scope,
					const struct vertex *name)
{
	const struct vertices *all =
		find(&s->by_scope, s->relocation->state->modules[0], name);
	const struct module *around = destination(s, scope);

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
static void follow_module(struct successors *s,
			  const struct state_module *scope,
			  const struct vertex *name, struct vertices *found)
{
	struct arena *arena = s->graph->arena;
	const struct module *module = name->addr.module;

	for (size_t depth = module->depth; depth && !found->count; depth--) {
		const struct vertices *calls =
			find(&s->module_calls, scope,
			     call_vertex(s->graph,
					 module_prefix(arena, module, depth)));

		for (size_t i = 0; calls && i < calls->count; i++) {
			struct addr addr = name->addr;

			addr.module =
				module_join(arena, calls->items[i]->addr.module,
					    module, depth);
			VEC_ADD(arena, *found, graph_vertex(s->graph, &addr));
		}
	}
}

const struct vertices *successors_of_absent(struct successors *successors,
					    const struct state_module *home,
					    struct vertex *name)
{
	struct scoped scoped = { state_module_shared(home, name->addr.module),
				 name };
	struct vertices *found = MAP_ENSURE(&successors->absent,
					    BYTES_OF(scoped), struct vertices);
	struct vertex *renamed;

	if (found->count)
		return found;
	if (!successors->fates)
		trace_calls(successors);
	renamed = renamed_elsewhere(successors, scoped.scope, name);
	if (!renamed)
		follow_module(successors, scoped.scope, name, found);
	if (!found->count)
		VEC_ADD(successors->graph->arena, *found,
			renamed ? renamed : name);
	return found;
}
