/*
 * state_index() of state.h: groups the entries and objects of a state into
 * modules, resources and instances, in the order of `terraform state list`.
 */

#include "state/state.h"

#include "base/map.h"
#include "base/vec.h"

struct indexer {
	struct arena *arena, scratch;
	struct state *state;
	struct error *err;
	VEC(struct state_module *) modules;
	struct map module_by_text;
};

/* Find the module at `path`, or add it along with any missing ancestors. */
static struct state_module *intern_module(struct indexer *x,
					  const struct module *path)
{
	void **place = map_at(&x->module_by_text, path->text);
	struct state_module *module = *place;

	if (module)
		return module;
	*place = module = NEW(x->arena, struct state_module, 1);
	module->path = path;
	if (path->depth)
		module->parent = intern_module(
			x, module_prefix(x->arena, path, path->depth - 1));
	VEC_ADD(x->arena, x->modules, module);
	return module;
}

static int compare_modules(const void *a, const void *b)
{
	return module_compare((*(struct state_module *const *)a)->path,
			      (*(struct state_module *const *)b)->path);
}

static int compare_entries(const void *left, const void *right)
{
	const struct entry *a = *(struct entry *const *)left;
	const struct entry *b = *(struct entry *const *)right;
	int order = addr_compare(&a->addr, &b->addr);

	return order ? order : ORDER(a, b);
}

static int compare_objects(const void *left, const void *right)
{
	const struct object *a = *(struct object *const *)left;
	const struct object *b = *(struct object *const *)right;
	int order = key_compare(a->key, b->key);

	return order ? order
		     : str_compare(object_deposed(a), object_deposed(b));
}

/* Sort the modules, and chain each parent's children in that order. */
static void link_modules(struct indexer *x)
{
	VEC_SORT(x->modules, compare_modules);
	x->state->modules = x->modules.items;
	x->state->module_count = x->modules.count;
	for (size_t i = x->modules.count; i-- > 1;) {
		struct state_module *module = x->modules.items[i];
		struct state_module *parent =
			intern_module(x, module->parent->path);

		module->position = i;
		module->next_sibling = parent->first_child;
		parent->first_child = module;
	}
}

/* Sort the objects of one resource, and make an instance for each key. */
static int group_instances(struct indexer *x, struct resource *resource,
			   struct object **objects, size_t count)
{
	struct state *state = x->state;
	struct instance *instance = NULL;

	sort(objects, count, sizeof(*objects), compare_objects);
	resource->instances = state->instances + state->instance_count;
	for (size_t i = 0; i < count; i++) {
		if (!instance ||
		    !key_equal(objects[i - 1]->key, objects[i]->key)) {
			instance = &state->instances[state->instance_count++];
			instance->resource = resource;
			instance->objects =
				(const struct object *const *)objects + i;
			resource->instance_count++;
		} else if (!compare_objects(objects + i - 1, objects + i)) {
			struct addr addr = instance_addr(instance);

			return error_at(
				x->err, objects[i]->outline->text.ptr,
				"the instance %s is in the state twice, which "
				"Terraform cannot read; remove the wrong one",
				addr_text(x->arena, &addr));
		}
		instance->object_count++;
		objects[i]->instance = instance;
		if (!objects[i]->original)
			objects[i]->original = instance;
	}
	return 0;
}

/* Sort the entries, and make one resource of each run with the same address. */
static int group_resources(struct indexer *x)
{
	struct state *state = x->state;
	size_t count = state->entry_count, filled = 0;
	struct entry **entries = NEW(&x->scratch, struct entry *, count);
	struct object **objects =
		NEW(x->arena, struct object *, state->object_count);

	for (size_t i = 0; i < count; i++)
		entries[i] = &state->entries[i];
	sort(entries, count, sizeof(*entries), compare_entries);
	for (size_t i = 0; i < count;) {
		struct resource *resource =
			&state->resources[state->resource_count++];
		struct state_module *home =
			intern_module(x, entries[i]->addr.module);
		size_t first = filled;

		*resource = (struct resource){ .addr = entries[i]->addr,
					       .home = home,
					       .entry = entries[i] };
		if (!home->resource_count++)
			home->resources = resource;
		for (; i < count &&
		       addr_equal(&entries[i]->addr, &resource->addr);
		     i++) {
			entries[i]->resource = resource;
			for (size_t j = 0; j < entries[i]->object_count; j++)
				objects[filled++] = &entries[i]->objects[j];
		}
		if (group_instances(x, resource, objects + first,
				    filled - first) < 0)
			return -1;
	}
	return 0;
}

int state_index(struct arena *arena, struct state *state, struct error *err)
{
	struct indexer x = { .arena = arena, .state = state, .err = err };
	const struct module *given = NULL, *interned = NULL;
	int status;

	x.module_by_text.arena = &x.scratch;
	state->resources = NEW(arena, struct resource, state->entry_count);
	state->instances = NEW(arena, struct instance, state->object_count);
	intern_module(&x, &root_module);
	for (size_t i = 0; i < state->entry_count; i++) {
		struct addr *addr = &state->entries[i].addr;

		if (addr->module != given)
			interned =
				intern_module(&x, given = addr->module)->path;
		addr->module = interned;
	}
	link_modules(&x);
	status = group_resources(&x);
	arena_release(&x.scratch);
	return status;
}
