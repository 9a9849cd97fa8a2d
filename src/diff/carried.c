/*
 * Translates an old list of dependencies into the names that the new list must
 * have. See edges.c for an example, and names.c for the two kinds of list.
 *
 * Its declarations are in edges.h.
 */

#include "diff/edges.h"

#include <stdlib.h>

/* One old list that is being translated. */
struct translation {
	const struct history *h;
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

/* Want `name` for the object of `pair`. */
static void add_object(struct translation *w, struct name *name,
		       const struct instance_pair *pair)
{
	add_want(w, (struct want){ .name = name,
				   .has_object = true,
				   .identical = pair->identical });
}

/* The name itself if it is a call, and otherwise the call around it. */
static const struct name *innermost_call(const struct name *name)
{
	return name->addr.mode == MODE_MODULE ? name : name->call;
}

/*
 * Translate a name that refers to no object. It goes with the innermost module
 * of its address that the old state has. If module.old became module.new, then
 * module.old.ephemeral.t.x becomes module.new.ephemeral.t.x. The name is wanted
 * unchanged if there is no such module, if it is unclear where the module went,
 * or if its contents went to the root.
 */
static void carry_absent(struct translation *w,
			 const struct state_module *scope, struct name *name)
{
	const struct name *call = innermost_call(name);

	while (call && !meaning_of(w->h, scope, call)->modules.count)
		call = call->call;
	if (!call) {
		add_want(w, (struct want){ .name = name });
		return;
	}
	VEC_EACH (const struct departure *went,
		  meaning_of(w->h, scope, call)->modules) {
		struct addr addr = name->addr;

		if (!is_unclear(went) && went->to)
			addr.module = module_join(
				w->scratch, went->to->addr.module, addr.module,
				went->module->path->depth);
		add_want(w, (struct want){ .name = block_name(w->c, &addr),
					   .absent = name,
					   .call = call,
					   .went = went });
	}
}

/*
 * Translate an item of "dependencies" into each block that its instances went
 * to.
 */
static void carry_absolute(struct translation *w, struct name *name)
{
	const struct state_module *scope =
		state_module_shared(w->home, name->addr.module);
	const struct meaning *meaning = meaning_of(w->h, scope, name);

	VEC_EACH (const struct instance_pair *pair, meaning->pairs)
		add_object(w, block_name(w->c, &pair->after->resource->addr),
			   pair);
	if (!meaning->pairs.count)
		carry_absent(w, scope, name);
}

/*
 * Want a depends_on item for the new block of `pair`, with `key`. Such an item
 * can name only a resource or a call in the module of the list's object. So an
 * instance in a deeper module is wanted as the call that leads there, and an
 * instance outside the module is not wanted at all.
 */
static void add_relative(struct translation *w,
			 const struct instance_pair *pair, struct key key)
{
	const struct addr *to = &pair->after->resource->addr;
	size_t depth = w->home_after->depth;

	if (module_shared_names(w->home_after, to->module) < depth)
		return;
	if (to->module->depth > depth)
		add_object(w,
			   call_name(w->c, module_prefix(w->scratch, to->module,
							 depth + 1)),
			   pair);
	else
		add_object(w, keyed_name(w->c, *to, key), pair);
}

static int seek_pair(const void *addr, const void *pair)
{
	struct addr old =
		instance_addr(((const struct instance_pair *)pair)->before);

	return addr_compare(addr, &old);
}

/*
 * Translate an item of depends_on. If it has a key and that instance exists, it
 * follows that one instance. Otherwise it follows all the instances of the
 * block or call. If there are none, it keeps its relative spelling.
 */
static void carry_relative(struct translation *w, const struct name *name)
{
	const struct meaning *meaning = meaning_of(w->h, w->home, name->block);
	struct addr addr = name->addr;
	const struct instance_pair *exact = NULL;

	if (addr.key.kind != KEY_NONE) {
		addr.module = w->home->path;
		exact = bsearch(&addr, w->h->pairs->items, w->h->pairs->count,
				sizeof(*exact), seek_pair);
	}
	if (exact) {
		add_relative(w, exact, instance_key(exact->after));
		return;
	}
	/* A key that names no instance is kept if the block keeps its name. */
	VEC_EACH (const struct instance_pair *pair, meaning->pairs) {
		const struct addr *to = &pair->after->resource->addr;

		if (addr.key.kind != KEY_NONE &&
		    str_equal(to->name, addr.name) &&
		    module_same_call(to->module, w->home_after))
			add_want(w, (struct want){ .name = keyed_name(w->c, *to,
								      addr.key),
						   .has_object = true });
		else
			add_relative(w, pair, NO_KEY);
	}
	if (!meaning->pairs.count) {
		addr.module =
			module_join(w->scratch, w->home_after,
				    name->addr.module, w->home->path->depth);
		add_want(w, (struct want){
				    .name = keyed_name(w->c, addr, addr.key) });
	}
}

struct wants wanted_names(const struct history *h, struct arena *scratch,
			  const struct object *before,
			  const struct object *after, uint32_t id)
{
	struct translation w = { .h = h,
				 .c = h->catalog,
				 .scratch = scratch,
				 .home = before->entry->resource->home,
				 .home_after = after->entry->addr.module };
	struct names names = names_listed(h->catalog, scratch, before, id);

	VEC_EACH (struct name *name, names) {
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
static bool follows_module(const struct history *h, const struct want *want,
			   const struct name *other)
{
	struct str tail = str_skip(want->absent->text, want->call->text.len);

	for (const struct name *head = innermost_call(other); head;
	     head = head->call)
		if (str_equal(str_skip(other->text, head->text.len), tail))
			return !want->went->is_known ||
			       has_reached(h, want->went->module, head);
	return false;
}

/*
 * Whether the absent name has objects in another instance of its module, and
 * those went to `other`. Say module.m[0].t.a has count = 0, and module.m[1].t.a
 * became module.m[1].t.b. Then a list in module.m[0] may have module.m.t.b too,
 * provided that something from module.m[0] is under the outermost call of
 * `other`.
 */
static bool follows_siblings(const struct history *h, const struct want *want,
			     const struct name *other)
{
	const struct state_module *outermost = want->went->module;
	const struct name *call = other;
	const struct meaning *all;

	while (outermost->path->depth > 1)
		outermost = outermost->parent;
	while (call->call)
		call = call->call;
	all = meaning_of(h, outermost->parent, want->absent);
	return all->pairs.count && has_reached(h, outermost, call) &&
	       addr_same_block(&other->addr,
			       &all->pairs.items[0]->after->resource->addr);
}

/*
 * Whether the absent name is in a module that has left the state. If module.a
 * becomes module.b while module.a.module.db is forgotten, a dependency on
 * module.a.module.db.t.x may stay as it is.
 */
static bool is_in_lost_module(const struct want *want)
{
	for (const struct name *call = innermost_call(want->absent);
	     call != want->call; call = call->call)
		if (call->is_old_call)
			return true;
	return false;
}

bool may_stand_in(const struct history *h, const struct want *want,
		  const struct name *other)
{
	if (!other->addr.module)
		return false;
	if (want->absent)
		return follows_module(h, want, other) ||
		       follows_siblings(h, want, other) ||
		       (other == want->absent && is_in_lost_module(want));
	return has_reached(h, want->identical, other->block);
}
