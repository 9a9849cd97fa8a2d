/*
 * Finds cycles among the dependencies of the new state, for edges.c. A move
 * that merges two blocks can make one: t.a -> t.b -> t.c becomes
 * t.x -> t.b -> t.x if t.a and t.c both move to t.x.
 *
 * Edges from "dependencies" are firm. Edges from depends_on are loose, and so
 * are those from a module call to each block inside it, which are there because
 * depends_on can name a call. Any cycle excuses a missing dependency, but only
 * a cycle of firm edges fails the check.
 *
 * Its declarations are in edges.h.
 */

#include "diff/edges.h"

struct order_edge {
	size_t to;
	/* From depends_on, or from a call to a block inside it. */
	bool is_loose;
};

struct order_vertex {
	const struct name *name;
	VEC(struct order_edge) edges;
	/* The last search that visited this vertex. */
	size_t last_search;
	/* How many firm edges lead here. */
	size_t needed_by;
	/* Set if instances moved here from another block. */
	bool received;
};

/* Find or make the vertex. This may move the other vertices. */
static struct order_vertex *vertex_of(struct ordering *o,
				      const struct name *name)
{
	while (o->vertices.count <= name->number)
		VEC_ADD(o->catalog->arena, o->vertices,
			(struct order_vertex){ 0 });
	o->vertices.items[name->number].name = name;
	return &o->vertices.items[name->number];
}

static const struct name *without_key(struct ordering *o,
				      const struct name *name)
{
	return name->addr.key.kind == KEY_NONE
		       ? name
		       : block_name(o->catalog, &name->addr);
}

static void add_edge(struct ordering *o, const struct name *from,
		     const struct name *to, bool is_loose)
{
	size_t ends[] = { from->number, to->number, is_loose };
	struct order_vertex *vertex;

	if (!map_add(&o->edges, BYTES_OF(ends)))
		return;
	vertex_of(o, to)->needed_by += !is_loose;
	vertex = vertex_of(o, from);
	VEC_ADD(o->catalog->arena, vertex->edges,
		(struct order_edge){ to->number, is_loose });
}

/*
 * Add an edge from `owner` for each name in the list `id` of the entry's
 * objects.
 */
static void add_lists(struct ordering *o, struct arena *scratch,
		      const struct name *owner, const struct entry *entry,
		      uint32_t id)
{
	struct str last = NO_STR;

	for (size_t i = 0; i < entry->object_count; i++) {
		struct str raw = outline_get(entry->objects[i].outline, id);
		struct names names;

		if (str_equal(raw, last))
			continue;
		last = raw;
		arena_reset(scratch);
		names = names_listed(o->catalog, scratch, &entry->objects[i],
				     id);
		VEC_EACH (const struct name *name, names)
			add_edge(o, owner, without_key(o, name),
				 id == OBJECT_DEPENDS_ON);
	}
}

/*
 * Whether an instance came to `resource` from another block. Identical
 * instances do not count, since their move may be only a wrong guess of the
 * pairing.
 */
static bool gains_instance(const struct pairing *pairing,
			   const struct resource *resource)
{
	for (size_t i = 0; i < resource->instance_count; i++) {
		const struct instance *before =
			partner_of(pairing, AFTER, &resource->instances[i]);

		if (!identical_of(pairing, BEFORE, before) &&
		    !addr_same_block(&before->resource->addr, &resource->addr))
			return true;
	}
	return false;
}

struct ordering *ordering_new(struct catalog *catalog)
{
	const struct state *state = catalog->pairing->states[AFTER];
	struct ordering *o = NEW(catalog->arena, struct ordering, 1);
	struct arena scratch = { 0 };

	o->catalog = catalog;
	o->edges.arena = o->answers.arena = catalog->arena;
	for (size_t i = 0; i < state->entry_count; i++) {
		const struct entry *entry = &state->entries[i];
		const struct name *owner = block_name(catalog, &entry->addr);

		add_lists(o, &scratch, owner, entry, OBJECT_DEPENDENCIES);
		add_lists(o, &scratch, owner, entry, OBJECT_DEPENDS_ON);
		if (entry == entry->resource->entry)
			vertex_of(o, owner)->received |= gains_instance(
				catalog->pairing, entry->resource);
		for (const struct state_module *m = entry->resource->home;
		     m->parent; m = m->parent) {
			struct addr call = addr_of_module(m->path);

			add_edge(o, block_name(catalog, &call), owner, true);
		}
	}
	arena_release(&scratch);
	return o;
}

/*
 * Whether a path of one or more edges leads from `start` to `goal`, by a
 * breadth-first search. Loose edges count only if `loosely`.
 */
static bool leads_to(struct ordering *o, size_t start, size_t goal,
		     bool loosely)
{
	size_t search = ++o->searches;

	o->queue.count = 0;
	VEC_ADD(o->catalog->arena, o->queue, start);
	for (size_t next = 0;
	     next < o->queue.count && o->work < MAX_CHECKING_WORK; next++) {
		const struct order_vertex *from =
			&o->vertices.items[o->queue.items[next]];

		o->work += from->edges.count;
		VEC_EACH (struct order_edge edge, from->edges) {
			struct order_vertex *to = &o->vertices.items[edge.to];

			if ((edge.is_loose && !loosely) ||
			    to->last_search == search)
				continue;
			if (edge.to == goal)
				return true;
			to->last_search = search;
			VEC_ADD(o->catalog->arena, o->queue, edge.to);
		}
	}
	return false;
}

bool would_close_cycle(struct ordering *o, const struct name *owner,
		       const struct name *needed)
{
	const struct name *block = without_key(o, needed);
	size_t ends[] = { owner->number, block->number };
	/* 1 for yes, -1 for no, and 0 if this is the first time of asking. */
	int *answer = MAP_ENSURE(&o->answers, BYTES_OF(ends), int);

	vertex_of(o, block);
	if (block == owner)
		return true;
	if (!*answer)
		*answer = leads_to(o, ends[1], ends[0], true) ? 1 : -1;
	return *answer > 0;
}

/*
 * Remove each vertex that nothing depends on, again and again, as a topological
 * sort does. Afterwards `needed_by` is nonzero only in a cycle or in what a
 * cycle depends on, so only those vertices need a search.
 */
static void remove_acyclic(struct ordering *o)
{
	o->queue.count = 0;
	for (size_t i = 0; i < o->vertices.count; i++)
		if (!o->vertices.items[i].needed_by)
			VEC_ADD(o->catalog->arena, o->queue, i);
	VEC_EACH (size_t from, o->queue)
		VEC_EACH (struct order_edge edge, o->vertices.items[from].edges)
			if (!edge.is_loose &&
			    !--o->vertices.items[edge.to].needed_by)
				VEC_ADD(o->catalog->arena, o->queue, edge.to);
}

const struct name *find_new_cycle(struct ordering *o)
{
	remove_acyclic(o);
	for (size_t i = 0; i < o->vertices.count; i++) {
		const struct order_vertex *vertex = &o->vertices.items[i];

		if (vertex->received && vertex->needed_by &&
		    leads_to(o, i, i, false))
			return vertex->name;
	}
	return NULL;
}
