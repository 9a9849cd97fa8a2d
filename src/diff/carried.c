/*
 * Translates an old list of dependencies into the names that the new list must
 * have. See edges.c for an example.
 *
 * An object has up to two lists. "dependencies" has absolute addresses without
 * any keys, such as module.app.aws_vpc.main. "depends_on", from Terraform 0.11
 * and 0.12, has addresses relative to the object's module, such as
 * aws_vpc.main, aws_subnet.a[0] or module.db.
 *
 * What a name refers to depends on where it is used. In the list of an object
 * in module.app[0], module.app.aws_vpc.main is the VPC of module.app[0] only.
 * In the root module, it is the VPCs of all instances of module.app. So names
 * are looked up together with a module instance, their scope.
 *
 * Its declarations are in edges.h.
 */

#include "diff/edges.h"

#include "json/tree.h"

/* A name, and the old module instance in which it is looked up. */
struct scoped_name {
	const struct state_module *scope;
	const struct name *name;
};

/* What a scoped name refers to in the old state. */
struct meaning {
	/*
	 * The instances of the resource, or those inside the module call. One
	 * stands for all that went to the same block and are in the same
	 * identical set, or in none.
	 */
	VEC(const struct instance *) instances;
	/* For the name of a module call: the instances of that call. */
	VEC(const struct state_module *) modules;
};

/* Find or make the name with this text. `addr` is NULL if it is no address. */
static const struct name *intern(struct catalog *c, struct str text,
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

/*
 * The block's name with `key` at its end. Only depends_on can have such a key.
 */
static const struct name *keyed_name(struct catalog *c, struct addr addr,
				     struct key key)
{
	addr.key = key;
	addr.whole = false;
	c->text.len = 0;
	addr_format_config(&c->text, &addr);
	key_format(&c->text, key);
	return intern(c, buf_str(&c->text), &addr);
}

const struct name *block_name(struct catalog *c, const struct addr *addr)
{
	return keyed_name(c, *addr, NO_KEY);
}

/* The name of the call that the first `depth` steps of `module` make. */
static const struct name *call_name(struct catalog *c,
				    const struct module *module, size_t depth)
{
	const struct name *known =
		map_get(&c->names, module_call_name(&c->text, module, depth));

	if (known)
		return known;
	module = module_prefix(c->arena, module, depth);
	return block_name(c, &(struct addr){ .module = module });
}

static struct meaning *meaning_at(struct catalog *c,
				  const struct state_module *scope,
				  const struct name *name)
{
	struct scoped_name scoped_name = { scope, name };

	return MAP_ENSURE(&c->meanings, BYTES_OF(scoped_name), struct meaning);
}

/*
 * What `name` refers to in `scope`. The result is never NULL, but may be empty.
 */
static const struct meaning *resolve(const struct catalog *c,
				     const struct state_module *scope,
				     const struct name *name)
{
	static const struct meaning nothing;
	struct scoped_name scoped_name = { scope, name };
	const struct meaning *meaning =
		map_get(&c->meanings, BYTES_OF(scoped_name));

	return meaning ? meaning : &nothing;
}

/* The resource that an old instance is in now. */
static const struct addr *block_after(const struct catalog *c,
				      const struct instance *before)
{
	return &partner_of(c->pairing, BEFORE, before)->resource->addr;
}

/*
 * Record that `name` refers to `instance`, in `scope` and in each module around
 * that. The map doubles as the set of outcomes that are recorded already; those
 * keys are longer, so they cannot clash with a `struct scoped_name`.
 */
static void add_meaning(struct catalog *c, const struct state_module *scope,
			const struct name *name,
			const struct instance *instance)
{
	const void *outcome[] = { scope, name,
				  block_name(c, block_after(c, instance)),
				  identical_of(c->pairing, BEFORE, instance) };

	for (; scope; scope = scope->parent) {
		struct meaning *meaning;

		outcome[0] = scope;
		if (!map_add(&c->meanings, BYTES_OF(outcome)))
			return;
		meaning = meaning_at(c, scope, name);
		VEC_ADD(c->arena, meaning->instances, instance);
	}
}

/*
 * Record each old instance under the name of its block, and under the name of
 * each module call around it.
 */
static void index_instances(struct catalog *c)
{
	const struct state *state = c->pairing->states[BEFORE];

	for (size_t i = 0; i < state->instance_count; i++) {
		const struct instance *instance = &state->instances[i];
		const struct resource *resource = instance->resource;
		const void *member[] = { NULL,
					 c->pairing->identical[BEFORE][i] };

		/* Skip an instance that went where the previous one went. */
		if (instance > resource->instances && !member[1] &&
		    !c->pairing->identical[BEFORE][i - 1] &&
		    block_after(c, instance) == block_after(c, instance - 1))
			continue;
		add_meaning(c, resource->home, block_name(c, &resource->addr),
			    instance);
		for (const struct state_module *m = resource->home; m->parent;
		     m = m->parent)
			add_meaning(c, m->parent,
				    call_name(c, m->path, m->path->depth),
				    instance);
		member[0] = block_name(c, block_after(c, instance));
		if (member[1])
			map_add(&c->identical, BYTES_OF(member));
	}
}

struct catalog *catalog_new(struct arena *arena, const struct pairing *pairing)
{
	const struct state *state = pairing->states[BEFORE];
	struct catalog *c = NEW(arena, struct catalog, 1);

	c->arena = c->names.arena = c->meanings.arena = c->identical.arena =
		c->text.arena = arena;
	c->pairing = pairing;
	c->departures = departures_find(arena, pairing);
	index_instances(c);
	for (size_t i = 1; i < state->module_count; i++) {
		const struct state_module *module = state->modules[i];
		const struct name *call =
			call_name(c, module->path, module->path->depth);

		for (const struct state_module *m = module; m; m = m->parent) {
			struct meaning *meaning = meaning_at(c, m, call);

			VEC_ADD(arena, meaning->modules, module);
		}
	}
	return c;
}

/*
 * The name for one item of a list. `relative_to` is the object's module for
 * depends_on, and NULL for "dependencies".
 */
static const struct name *read_name(struct catalog *c, struct arena *scratch,
				    struct str text,
				    const struct module *relative_to)
{
	const struct name *known =
		relative_to ? NULL : map_get(&c->names, text);
	struct str rest = text;
	struct addr addr;

	if (known && known->addr.key.kind == KEY_NONE)
		return known;
	/* In depends_on, module.db.some_output means module.db. */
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

struct names names_listed(struct catalog *c, struct arena *scratch,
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

/* One old list that is being translated. */
struct translation {
	struct catalog *c;
	struct arena *scratch;
	/* The module instance of the list's object, before and after. */
	const struct state_module *home;
	const struct module *home_after;
	struct wants wants;
};

static void add_want(struct translation *w, struct want want)
{
	VEC_ADD(w->scratch, w->wants, want);
}

/*
 * Translate a name that refers to no object. It goes with the innermost module
 * of its address that the old state has. If module.old became module.new, then
 * module.old.ephemeral.t.x becomes module.new.ephemeral.t.x. The name is wanted
 * unchanged if there is no such module, if it is unclear where the module went,
 * or if its contents went to the root.
 */
static void carry_absent(struct translation *w,
			 const struct state_module *scope,
			 const struct name *name)
{
	const struct module *path = name->addr.module;

	for (size_t depth = path->depth; depth; depth--) {
		const struct meaning *meaning =
			resolve(w->c, scope, call_name(w->c, path, depth));

		VEC_EACH (const struct state_module *module, meaning->modules) {
			const struct departure *went =
				&w->c->departures
					 ->by_position[module->position];
			struct addr addr = name->addr;

			if (!went->is_unclear && went->to->depth)
				addr.module = module_join(w->scratch, went->to,
							  path, depth);
			add_want(w,
				 (struct want){ .name = block_name(w->c, &addr),
						.absent = name,
						.module = module });
		}
		if (meaning->modules.count)
			return;
	}
	add_want(w, (struct want){ .name = name });
}

/*
 * Translate an item of "dependencies" into each block that its instances went
 * to.
 */
static void carry_absolute(struct translation *w, const struct name *name)
{
	const struct state_module *scope =
		state_module_shared(w->home, name->addr.module);
	const struct meaning *meaning = resolve(w->c, scope, name);

	VEC_EACH (const struct instance *instance, meaning->instances) {
		struct want want = { .has_object = true };

		want.name = block_name(w->c, block_after(w->c, instance));
		want.identical = identical_of(w->c->pairing, BEFORE, instance);
		add_want(w, want);
	}
	if (!meaning->instances.count)
		carry_absent(w, scope, name);
}

/*
 * Want a depends_on item for the new address of `instance`. Such an item can
 * name only a resource or a call in the module of the list's object. So an
 * instance in a deeper module is wanted as the call that leads there, and an
 * instance outside the module is not wanted at all.
 */
static void add_relative(struct translation *w, const struct instance *instance,
			 bool with_key)
{
	const struct instance *after =
		partner_of(w->c->pairing, BEFORE, instance);
	const struct addr *to = &after->resource->addr;
	struct want want = { .has_object = true,
			     .identical = identical_of(w->c->pairing, BEFORE,
						       instance) };

	if (module_shared_names(w->home_after, to->module) <
	    w->home_after->depth)
		return;
	if (to->module->depth > w->home_after->depth)
		want.name =
			call_name(w->c, to->module, w->home_after->depth + 1);
	else
		want.name = keyed_name(w->c, *to,
				       with_key ? instance_key(after) : NO_KEY);
	add_want(w, want);
}

/*
 * Translate an item of depends_on. If it has a key and that instance exists, it
 * follows that one instance. Otherwise it follows all the instances of the
 * block or call. If there are none, it keeps its relative spelling.
 */
static void carry_relative(struct translation *w, const struct name *name)
{
	const struct meaning *meaning =
		resolve(w->c, w->home, block_name(w->c, &name->addr));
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
	/* A key that names no instance is kept if the block keeps its name. */
	VEC_EACH (const struct instance *old, meaning->instances) {
		const struct addr *to = block_after(w->c, old);

		if (addr.key.kind != KEY_NONE &&
		    str_equal(to->name, addr.name) &&
		    module_same_call(to->module, w->home_after))
			add_want(w, (struct want){ .name = keyed_name(w->c, *to,
								      addr.key),
						   .has_object = true });
		else
			add_relative(w, old, false);
	}
	if (!meaning->instances.count) {
		addr.module =
			module_join(w->scratch, w->home_after,
				    name->addr.module, w->home->path->depth);
		add_want(w, (struct want){
				    .name = keyed_name(w->c, addr, addr.key) });
	}
}

struct wants wanted_names(struct catalog *c, struct arena *scratch,
			  const struct object *before,
			  const struct object *after, uint32_t id)
{
	struct translation w = { .c = c,
				 .scratch = scratch,
				 .home = before->entry->resource->home,
				 .home_after = after->entry->addr.module };
	struct names names = names_listed(c, scratch, before, id);

	VEC_EACH (const struct name *name, names) {
		if (!name->addr.module)
			add_want(&w, (struct want){ .name = name });
		else if (id == OBJECT_DEPENDS_ON)
			carry_relative(&w, name);
		else
			carry_absolute(&w, name);
	}
	return w.wants;
}

/*
 * Whether `other` is the absent name, moved along with its module. For
 * module.a.module.inner.t.x, which follows module.a, `other` must be
 * HEAD.module.inner.t.x. HEAD must be a call that something from module.a went
 * to, or may be any call if nothing shows where module.a went.
 */
static bool follows_module(struct catalog *c, const struct want *want,
			   const struct addr *other)
{
	const struct addr *absent = &want->absent->addr;
	size_t depth = want->module->path->depth;
	size_t below = absent->module->depth - depth;
	struct module head = { .steps = other->module->steps };

	if (other->module->depth <= below || other->mode != absent->mode ||
	    !str_equal(other->type, absent->type) ||
	    !str_equal(other->name, absent->name))
		return false;
	head.depth = other->module->depth - below;
	for (size_t i = 0; i < below; i++)
		if (!str_equal(other->module->steps[head.depth + i].name,
			       absent->module->steps[depth + i].name))
			return false;
	return !c->departures->by_position[want->module->position].to ||
	       module_reached(c->departures, want->module, &head);
}

/*
 * Whether the absent name has objects in another instance of its module, and
 * those went to `other`. Say module.m[0].t.a has count = 0, and module.m[1].t.a
 * became module.m[1].t.b. Then a list in module.m[0] may have module.m.t.b too,
 * provided that something from module.m[0] is under the outermost call of
 * `other`.
 */
static bool follows_siblings(struct catalog *c, const struct want *want,
			     const struct name *other)
{
	const struct meaning *all = resolve(
		c, c->pairing->states[BEFORE]->modules[0], want->absent);
	struct module first = { .steps = other->addr.module->steps,
				.depth = 1 };
	const struct state_module *outermost = want->module;

	while (outermost->path->depth > 1)
		outermost = outermost->parent;

	return all->instances.count && other->addr.module->depth &&
	       other ==
		       block_name(c, block_after(c, all->instances.items[0])) &&
	       module_reached(c->departures, outermost, &first);
}

bool may_stand_in(struct catalog *c, const struct want *want,
		  const struct name *other)
{
	const void *member[] = { NULL, want->identical };

	if (!other->addr.module)
		return false;
	if (want->absent)
		return follows_module(c, want, &other->addr) ||
		       follows_siblings(c, want, other);
	member[0] = block_name(c, &other->addr);
	return want->identical && map_get(&c->identical, BYTES_OF(member));
}

bool may_be_split(const struct catalog *c, const struct want *want)
{
	return want->absent &&
	       c->departures->by_position[want->module->position].is_unclear;
}
