#include "diff/carried.h"

#include "json/tree.h"

/* An old module instance, and a name as it is seen from there. */
struct view {
	const struct state_module *scope;
	const struct name *name;
};

/* The old instances, or module instances, that a view shows. */
struct sight {
	VEC(const struct instance *) instances; /* one for each way they went */
	VEC(const struct state_module *) modules;
};

static const struct name *intern(struct carrier *c, struct str text,
				 const struct addr *addr)
{
	struct name *name = MAP_ENSURE(&c->names, text, struct name);

	if (!name->text.ptr) {
		name->text = str_copy(c->arena, text);
		name->number = c->names.count - 1;
		if (addr)
			name->addr = addr_copy(
				c->arena, *addr,
				&(struct addr){ .module = &root_module });
	}
	return name;
}

/* Only depends_on can name one instance, by `key`. */
static const struct name *keyed_name(struct carrier *c, struct addr addr,
				     struct key key)
{
	addr.key = key;
	addr.whole = false;
	c->text.len = 0;
	addr_format_config(&c->text, &addr);
	key_format(&c->text, key);
	return intern(c, buf_str(&c->text), &addr);
}

const struct name *block_name(struct carrier *c, const struct addr *addr)
{
	return keyed_name(c, *addr, NO_KEY);
}

static const struct name *call_name(struct carrier *c,
				    const struct module *module, size_t depth)
{
	const struct name *known =
		map_get(&c->names, module_call_name(&c->text, module, depth));

	return known ? known
		     : block_name(c, &(struct addr){ .module = module_prefix(
							     c->arena, module,
							     depth) });
}

static struct sight *sight_at(struct carrier *c,
			      const struct state_module *scope,
			      const struct name *name)
{
	struct view view = { scope, name };

	return MAP_ENSURE(&c->sights, BYTES_OF(view), struct sight);
}

static const struct sight *look(const struct carrier *c,
				const struct state_module *scope,
				const struct name *name)
{
	static const struct sight nothing;
	struct view view = { scope, name };
	const struct sight *sight = map_get(&c->sights, BYTES_OF(view));

	return sight ? sight : &nothing;
}

static const struct addr *block_after(const struct carrier *c,
				      const struct instance *before)
{
	return &partner_of(c->pairing, BEFORE, before)->resource->addr;
}

/* Show `instance` under `name` from `scope` and from all around that. */
static void show(struct carrier *c, const struct state_module *scope,
		 const struct name *name, const struct instance *instance)
{
	const void *way[] = { scope, name,
			      block_name(c, block_after(c, instance)),
			      twins_of(c->pairing, BEFORE, instance) };

	for (; scope; scope = scope->parent) {
		struct sight *sight;

		way[0] = scope;
		if (!map_add(&c->sights, BYTES_OF(way)))
			return;
		sight = sight_at(c, scope, name);
		VEC_ADD(c->arena, sight->instances, instance);
	}
}

static void show_instances(struct carrier *c)
{
	const struct state *state = c->pairing->states[BEFORE];

	for (size_t i = 0; i < state->instance_count; i++) {
		const struct instance *instance = &state->instances[i];
		const struct resource *resource = instance->resource;
		const void *holding[] = { NULL, c->pairing->twins[BEFORE][i] };

		if (instance > resource->instances && !holding[1] &&
		    !c->pairing->twins[BEFORE][i - 1] &&
		    block_after(c, instance) == block_after(c, instance - 1))
			continue;
		show(c, resource->home, block_name(c, &resource->addr),
		     instance);
		for (const struct state_module *m = resource->home; m->parent;
		     m = m->parent)
			show(c, m->parent,
			     call_name(c, m->path, m->path->depth), instance);
		holding[0] = block_name(c, block_after(c, instance));
		if (holding[1])
			map_add(&c->twins, BYTES_OF(holding));
	}
}

struct carrier *carrier_new(struct arena *arena, const struct pairing *pairing)
{
	const struct state *state = pairing->states[BEFORE];
	struct carrier *c = NEW(arena, struct carrier, 1);

	c->arena = c->names.arena = c->sights.arena = c->twins.arena =
		c->text.arena = arena;
	c->pairing = pairing;
	c->departures = departures_find(arena, pairing);
	show_instances(c);
	for (size_t i = 1; i < state->module_count; i++) {
		const struct state_module *module = state->modules[i];
		const struct name *call =
			call_name(c, module->path, module->path->depth);

		for (const struct state_module *m = module; m; m = m->parent) {
			struct sight *sight = sight_at(c, m, call);

			VEC_ADD(arena, sight->modules, module);
		}
	}
	return c;
}

static const struct name *read_name(struct carrier *c, struct arena *scratch,
				    struct str text,
				    const struct module *relative_to)
{
	const struct name *known =
		relative_to ? NULL : map_get(&c->names, text);
	struct str rest = text;
	struct addr addr;

	if (known && known->addr.key.kind == KEY_NONE)
		return known;
	/* A relative name goes no further than a module, or one of its outputs. */
	if (relative_to && str_is(str_cut(&rest, '.'), "module") && rest.ptr)
		text = str_between(text.ptr, str_end(str_cut(&rest, '.')));
	if (addr_parse(scratch, text, &addr,
		       &(struct error){ .arena = scratch }) < 0)
		return intern(c, text, NULL);
	if (!relative_to)
		return block_name(c, &addr);
	addr.module = module_join(scratch, relative_to, addr.module, 0);
	return keyed_name(c, addr, addr.key);
}

struct names names_listed(struct carrier *c, struct arena *scratch,
			  const struct object *object, uint32_t id)
{
	const struct module *relative_to =
		id == OBJECT_DEPENDS_ON ? object->entry->addr.module : NULL;
	struct json *list =
		json_expand(scratch, outline_get(object->outline, id));
	struct names names = { 0 };

	for (const struct json *item = json_first(list); item;
	     item = item->next)
		VEC_ADD(scratch, names,
			read_name(c, scratch, item->text, relative_to));
	return names;
}

/* One old list being carried. */
struct carriage {
	struct carrier *c;
	struct arena *scratch;
	const struct state_module *home;
	const struct module *home_after;
	struct dues dues;
};

static void add_due(struct carriage *w, struct due due)
{
	VEC_ADD(w->scratch, w->dues, due);
}

/* A name that is in no state goes with the innermost module of it that is. */
static void carry_absent(struct carriage *w, const struct state_module *scope,
			 const struct name *name)
{
	const struct module *path = name->addr.module;

	for (size_t depth = path->depth; depth; depth--) {
		const struct sight *sight =
			look(w->c, scope, call_name(w->c, path, depth));

		VEC_EACH (const struct state_module *module, sight->modules) {
			const struct departure *went =
				&w->c->departures
					 ->by_position[module->position];
			struct addr addr = name->addr;

			if (!went->is_unclear && went->to->depth)
				addr.module = module_join(w->scratch, went->to,
							  path, depth);
			add_due(w,
				(struct due){ .name = block_name(w->c, &addr),
					      .absent = name,
					      .module = module });
		}
		if (sight->modules.count)
			return;
	}
	add_due(w, (struct due){ .name = name });
}

static void carry_absolute(struct carriage *w, const struct name *name)
{
	const struct state_module *scope =
		state_module_shared(w->home, name->addr.module);
	const struct sight *sight = look(w->c, scope, name);

	VEC_EACH (const struct instance *instance, sight->instances) {
		add_due(w, (struct due){
				   .name = block_name(
					   w->c, block_after(w->c, instance)),
				   .is_held = true,
				   .twins = twins_of(w->c->pairing, BEFORE,
						     instance) });
	}
	if (!sight->instances.count)
		carry_absent(w, scope, name);
}

/* depends_on can name only what is beside its owner, or a module there. */
static void add_relative(struct carriage *w, const struct instance *instance,
			 bool with_key)
{
	const struct instance *after =
		partner_of(w->c->pairing, BEFORE, instance);
	const struct addr *to = &after->resource->addr;
	struct due due = { .is_held = true,
			   .twins = twins_of(w->c->pairing, BEFORE, instance) };

	if (module_shared_names(w->home_after, to->module) <
	    w->home_after->depth)
		return;
	if (to->module->depth > w->home_after->depth)
		due.name =
			call_name(w->c, to->module, w->home_after->depth + 1);
	else
		due.name = keyed_name(w->c, *to,
				      with_key ? instance_key(after) : NO_KEY);
	add_due(w, due);
}

static void carry_relative(struct carriage *w, const struct name *name)
{
	const struct sight *sight =
		look(w->c, w->home, block_name(w->c, &name->addr));
	const struct instance *instance = NULL;
	struct addr addr = name->addr;

	if (addr.key.kind != KEY_NONE) {
		addr.module = w->home->path;
		instance = state_find_instance(w->c->pairing->states[BEFORE],
					       &addr);
	}
	if (instance) {
		add_relative(w, instance, true);
		return;
	}
	/* An instance that is not there keeps its key for as long as its name. */
	VEC_EACH (const struct instance *item, sight->instances) {
		const struct addr *to = block_after(w->c, item);

		if (addr.key.kind != KEY_NONE &&
		    str_equal(to->name, addr.name) &&
		    module_same_call(to->module, w->home_after))
			add_due(w, (struct due){ .name = keyed_name(w->c, *to,
								    addr.key),
						 .is_held = true });
		else
			add_relative(w, item, false);
	}
	if (!sight->instances.count) {
		addr.module =
			module_join(w->scratch, w->home_after,
				    name->addr.module, w->home->path->depth);
		add_due(w, (struct due){
				   .name = keyed_name(w->c, addr, addr.key) });
	}
}

struct dues dues_of(struct carrier *c, struct arena *scratch,
		    const struct object *before, const struct object *after,
		    uint32_t id)
{
	struct carriage w = { .c = c,
			      .scratch = scratch,
			      .home = before->entry->resource->home,
			      .home_after = after->entry->addr.module };
	struct names names = names_listed(c, scratch, before, id);

	VEC_EACH (const struct name *name, names) {
		if (!name->addr.module)
			add_due(&w, (struct due){ .name = name });
		else if (id == OBJECT_DEPENDS_ON)
			carry_relative(&w, name);
		else
			carry_absolute(&w, name);
	}
	return w.dues;
}

/* Whether `other` is the absent name in a module that its own may have become. */
static bool follows_module(struct carrier *c, const struct due *due,
			   const struct addr *other)
{
	const struct addr *absent = &due->absent->addr;
	size_t below = absent->module->depth - due->module->path->depth;
	struct module head = { .steps = other->module->steps };

	if (other->module->depth <= below || other->mode != absent->mode ||
	    !str_equal(other->type, absent->type) ||
	    !str_equal(other->name, absent->name))
		return false;
	head.depth = other->module->depth - below;
	for (size_t i = 0; i < below; i++)
		if (!str_equal(
			    other->module->steps[head.depth + i].name,
			    absent->module->steps[due->module->path->depth + i]
				    .name))
			return false;
	return !c->departures->by_position[due->module->position].to ||
	       module_reached(c->departures, due->module, &head);
}

/* Whether the other instances of its module had it, and there it became `other`. */
static bool follows_namesakes(struct carrier *c, const struct due *due,
			      const struct name *other)
{
	const struct sight *all =
		look(c, c->pairing->states[BEFORE]->modules[0], due->absent);
	struct module first = { .steps = other->addr.module->steps,
				.depth = 1 };
	const struct state_module *outermost = due->module;

	while (outermost->path->depth > 1)
		outermost = outermost->parent;

	return all->instances.count && other->addr.module->depth &&
	       other ==
		       block_name(c, block_after(c, all->instances.items[0])) &&
	       module_reached(c->departures, outermost, &first);
}

bool may_stand_in(struct carrier *c, const struct due *due,
		  const struct name *other)
{
	const void *holding[] = { NULL, due->twins };

	if (!other->addr.module)
		return false;
	if (due->absent)
		return follows_module(c, due, &other->addr) ||
		       follows_namesakes(c, due, other);
	holding[0] = block_name(c, &other->addr);
	return due->twins && map_get(&c->twins, BYTES_OF(holding));
}

bool is_open_ended(const struct carrier *c, const struct due *due)
{
	return due->absent &&
	       c->departures->by_position[due->module->position].is_unclear;
}
