/*
 * Rewrites the lists of dependencies, in three passes:
 *
 * 1. Read each list, and replace each name by its successors (successors.c). If
 *    aws_subnet.a[0] and [1] move to aws_subnet.public and aws_subnet.private,
 *    then "aws_subnet.a" becomes both names. Each item is also an edge of a
 *    graph.
 * 2. Drop the edges that would close a cycle (graph.h).
 * 3. Write each list that changed, sorted and without repeats. The others keep
 *    their bytes.
 *
 * src/diff checks the result independently, and must share no code with this.
 *
 * Its declarations are in shared.h.
 */

#include "rewrite/dependencies.h"

#include "base/bounds.h"
#include "json/splice.h"
#include "json/text.h"
#include "json/tree.h"

/* One item of a new list. */
struct item {
	struct str name;
	/*
	 * NULL if it is no address, or is a depends_on that refers to nothing.
	 */
	struct edge *edge;
};

/*
 * One stored list. Consecutive objects share it if they have the same list, the
 * same old resource and the same new block.
 */
struct list {
	struct str raw, rewritten;
	const struct entry *entry;
	/* The block that the list's object ends in. */
	struct vertex *owner;
	VEC(struct item) items;
	/* How many more items it has than before. */
	size_t growth;
	bool changed;
};

/* Whether any instance changes its block; a new key alone does not count. */
static bool any_renamed(const struct relocation *relocation)
{
	const struct state *state = relocation->state;

	for (size_t i = 0; i < state->instance_count; i++)
		if (relocation->instances[i] &&
		    !addr_same_block(&state->instances[i].resource->addr,
				     relocation->instances[i]))
			return true;
	return false;
}

static bool any_depends_on(const struct state *state)
{
	for (size_t i = 0; i < state->object_count; i++)
		if (!json_is_empty(outline_get(state->objects[i].outline,
					       OBJECT_DEPENDS_ON)))
			return true;
	return false;
}

/*
 * Add an item, spelled `name`, with an edge to `to` unless that is NULL.
 * `before` is the vertex that the old item named; it is NULL for depends_on,
 * whose edges are always local. Another edge is local unless its two ends now
 * share more modules than they did.
 */
static void add_item(struct rewriter *w, struct list *list, struct str name,
		     const struct vertex *before, struct vertex *to)
{
	struct edge *edge = to ? graph_edge(&w->graph, list->owner, to) : NULL;

	if (edge)
		edge->local |=
			!before ||
			module_shared_names(list->owner->addr.module,
					    to->addr.module) <=
				module_shared_names(list->entry->addr.module,
						    before->addr.module);
	VEC_ADD(&w->scratch, list->items, (struct item){ name, edge });
}

static bool parse_name(struct rewriter *w, struct str name, struct addr *addr)
{
	return addr_parse(&w->scratch, name, addr, NO_ERRORS(&w->scratch)) == 0;
}

/*
 * Add what an item of "dependencies" becomes. Such an item is an absolute
 * address without keys, such as module.app.aws_vpc.main.
 */
static void resolve_absolute(struct rewriter *w, struct list *list,
			     struct str name)
{
	struct vertex *vertex = map_get(&w->graph.by_text, name);
	const struct state_module *scope;
	const struct vertices *found;
	struct addr addr;

	if (!vertex && parse_name(w, name, &addr))
		vertex = graph_vertex(&w->graph, &addr);
	if (!vertex) {
		add_item(w, list, name, NULL, NULL);
		return;
	}
	scope = state_module_shared(list->entry->resource->home,
				    vertex->addr.module);
	found = successors_of(w, scope, vertex);
	if (border_cuts(w, list->entry, scope, vertex, found != NULL)) {
		list->changed = true;
		return;
	}
	if (!found)
		found = successors_of_absent(w, scope, vertex);
	VEC_EACH (struct vertex *to, *found) {
		add_item(w, list, to == vertex ? name : to->text, vertex, to);
		list->changed |= to != vertex;
	}
	list->growth += found->count - 1;
}

/* How depends_on spells `to` within `module`; absent if it is outside. */
static struct str relative_name(struct rewriter *w, const struct module *module,
				struct addr to)
{
	struct buf name = { .arena = &w->scratch };

	if (module_shared_names(module, to.module) < module->depth)
		return NO_STR;
	if (to.module->depth > module->depth) {
		buf_puts(&name, "module.");
		buf_add(&name, to.module->steps[module->depth].name);
	} else {
		to.module = &root_module;
		addr_format(&name, &to);
	}
	return buf_str(&name);
}

/*
 * Add a depends_on item for `to`. `name` is the old item, and `bare` is the
 * part of it to compare with: if that still spells `to`, the old item is kept.
 */
static void add_relative(struct rewriter *w, struct list *list, struct str name,
			 struct str bare, const struct addr *to)
{
	struct vertex *vertex = graph_vertex(&w->graph, to);
	struct str spelled = relative_name(w, list->owner->addr.module, *to);

	if (!spelled.ptr) {
		list->changed = true;
		error_warn(w->err,
			   "dropped the depends_on of %.*s on %.*s, which "
			   "cannot name what is outside its module; the next "
			   "apply records the true order",
			   STR_ARG(list->owner->text), STR_ARG(vertex->text));
	} else if (str_equal(spelled, bare)) {
		add_item(w, list, name, NULL, vertex);
	} else {
		list->changed = true;
		add_item(w, list, spelled, NULL, vertex);
	}
}

/*
 * Add what an item of "depends_on" (Terraform 0.11 and 0.12) becomes. Such an
 * item is relative to the object's module: aws_vpc.main, aws_subnet.a[0] or
 * module.db. With the key of an existing instance, it follows that instance.
 */
static void resolve_relative(struct rewriter *w, struct list *list,
			     struct str name)
{
	const struct state_module *home = list->entry->resource->home;
	const struct instance *instance = NULL;
	const struct vertices *found = NULL;
	struct str bare = name, rest = name;
	const struct vertex *vertex;
	struct addr addr;

	/* module.db.some_output means module.db. */
	if (str_is(str_cut(&rest, '.'), "module") && rest.ptr)
		bare = str_between(name.ptr, str_end(str_cut(&rest, '.')));
	if (parse_name(w, bare, &addr)) {
		addr = addr_within(&w->scratch, home->path, addr);
		vertex = graph_vertex(&w->graph, &addr);
		found = successors_of(w, home, vertex);
		if (addr.key.kind != KEY_NONE)
			instance = state_find_instance(w->relocation->state,
						       &addr);
		if (instance && is_forgotten(w->relocation, instance))
			instance = NULL;
		if (border_cuts(w, list->entry, home, vertex, found != NULL)) {
			list->changed = true;
			return;
		}
	}
	if (instance) {
		addr = relocated(w->relocation, instance);
		add_relative(w, list, name, bare, &addr);
		return;
	}
	if (!found) {
		add_item(w, list, name, NULL, NULL);
		return;
	}
	if (addr.mode != MODE_MODULE)
		bare = str_cut(&bare, '[');
	VEC_EACH (const struct vertex *to, *found) {
		addr = to->addr;
		addr.key = NO_KEY;
		add_relative(w, list, name, bare, &addr);
	}
	list->growth += found->count - 1;
}

/*
 * Read and rename an object's list `id`; NULL if it has none, or is forgotten.
 * `last` is the previous object's list, which is reused if it is the same.
 */
static struct list *read_list(struct rewriter *w, const struct object *object,
			      struct vertex *owner, uint32_t id,
			      struct list *last)
{
	struct str raw = outline_get(object->outline, id);
	struct list *list;

	if (json_is_empty(raw) || !owner)
		return NULL;
	if (last && last->owner == owner &&
	    last->entry->part == object->entry->part &&
	    last->entry->resource == object->entry->resource &&
	    str_equal(last->raw, raw))
		return last;
	list = NEW(&w->scratch, struct list, 1);
	*list = (struct list){ .raw = raw,
			       .entry = object->entry,
			       .owner = owner };
	JSON_EACH (item, json_expand(&w->scratch, raw)) {
		if (item->kind != JSON_STRING)
			error_at(w->err, item->text.ptr,
				 "a dependency must be a string; fetch the "
				 "state again with 'terraform state pull'");
		else if (id == OBJECT_DEPENDENCIES)
			resolve_absolute(w, list, item->text);
		else
			resolve_relative(w, list, item->text);
		if (list->growth > MAX_ADDED_DEPENDENCIES)
			break;
	}
	return list;
}

static bool is_dropped(const struct item *item)
{
	return item->edge && item->edge->dropped;
}

/*
 * By name. Among equal names a dropped item comes first, so that write_list()
 * skips the rest as repeats.
 */
static int compare_items(const void *left, const void *right)
{
	const struct item *a = left, *b = right;
	int order = str_compare(a->name, b->name);

	return order ? order : is_dropped(b) - is_dropped(a);
}

/*
 * The list's new JSON, as in `struct new_lists`. A shared list is written once.
 */
static struct str write_list(struct rewriter *w, struct list *list)
{
	struct buf out = { .arena = w->arena };
	struct array_layout layout;

	if (!list)
		return NO_STR;
	VEC_EACH_PTR (const struct item *item, list->items)
		list->changed |= is_dropped(item);
	if (!list->changed)
		return list->rewritten;
	layout = array_layout_of(&w->scratch, list->raw);
	VEC_SORT(list->items, compare_items);
	for (size_t i = 0; i < list->items.count; i++) {
		const struct item *item = &list->items.items[i];

		if (is_dropped(item) ||
		    (i && str_equal(item[-1].name, item->name)))
			continue;
		buf_add(&out, out.len ? layout.between : layout.open);
		json_quote_as_go(&out, item->name);
	}
	if (out.len)
		buf_add(&out, layout.close);
	*list = (struct list){ .rewritten = buf_str(&out) };
	return list->rewritten;
}

static struct new_lists *rewrite(struct rewriter *w, bool has_depends_on)
{
	static const uint32_t ids[] = { OBJECT_DEPENDENCIES,
					OBJECT_DEPENDS_ON };
	const struct state *state = w->relocation->state;

	/* Two for each object, in the order of `ids`. */
	struct list **lists =
		NEW(&w->scratch, struct list *, 2 * state->object_count);
	struct new_lists *result =
		NEW(w->arena, struct new_lists, state->object_count);
	size_t growth = 0;

	successors_trace(w, has_depends_on);
	borders_find(w);
	for (size_t i = 0; i < 2 * state->object_count; i++) {
		const struct object *object = &state->objects[i / 2];

		lists[i] = read_list(
			w, object,
			w->owners[instance_position(state, object->instance)],
			ids[i % 2], i >= 2 ? lists[i - 2] : NULL);
		growth += lists[i] ? lists[i]->growth : 0;
		if (growth > MAX_ADDED_DEPENDENCIES) {
			error_refuse(w->err,
				     "splitting these resources would add more "
				     "than the limit of %d dependencies; move "
				     "fewer at a time, and apply in between",
				     MAX_ADDED_DEPENDENCIES);
			return NULL;
		}
	}
	graph_break_cycles(&w->graph, w->err);
	for (size_t i = 0; i < state->object_count; i++) {
		result[i].dependencies = write_list(w, lists[2 * i]);
		result[i].depends_on = write_list(w, lists[2 * i + 1]);
	}
	return result;
}

int dependencies_rewrite(struct arena *arena,
			 const struct relocation *relocation,
			 const struct new_lists **lists, struct error *err)
{
	bool has_depends_on = any_depends_on(relocation->state);
	struct rewriter w = { .arena = arena,
			      .relocation = relocation,
			      .err = err };

	w.graph = graph_new(&w.scratch);
	*lists = NULL;
	if (has_depends_on || relocation->is_extract ||
	    relocation->state->is_joined || any_renamed(relocation))
		*lists = rewrite(&w, has_depends_on);
	arena_release(&w.scratch);
	return error_status(err);
}
