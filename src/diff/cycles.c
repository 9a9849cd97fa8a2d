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

struct dependency {
	struct name *to;
	bool is_loose;
};

static void add_edge(struct ordering *o, struct name *from, struct name *to,
		     bool is_loose)
{
	uintptr_t edge[] = { (uintptr_t)from, (uintptr_t)to, is_loose };

	if (!map_add(&o->edges, BYTES_OF(edge)))
		return;
	to->needed_by += !is_loose;
	VEC_ADD(o->arena, from->needs, (struct dependency){ to, is_loose });
}

/* Add an edge from `owner` for each name in the object's list `id`. */
static void add_list(struct ordering *o, struct arena *scratch,
		     struct name *owner, const struct object *object,
		     uint32_t id)
{
	struct names names = names_listed(o->catalog, scratch, object, id);

	VEC_EACH (struct name *name, names)
		add_edge(o, owner, name->block, id == OBJECT_DEPENDS_ON);
}

struct ordering *ordering_new(const struct history *h)
{
	struct ordering *o = NEW(h->arena, struct ordering, 1);
	struct arena scratch = { 0 };

	o->arena = o->edges.arena = o->answers.arena = h->arena;
	o->catalog = h->catalog;
	VEC_EACH_PTR (const struct instance_pair *pair, *h->pairs) {
		const struct instance *after = pair->after;
		struct name *owner;

		if (pair > h->pairs->items &&
		    has_same_lists(after, pair[-1].after))
			continue;
		owner = block_name(o->catalog, &after->resource->addr);
		for (struct name *call = owner->call; call; call = call->call)
			add_edge(o, call, owner, true);
		for (size_t i = 0; i < after->object_count; i++) {
			arena_reset(&scratch);
			add_list(o, &scratch, owner, after->objects[i],
				 OBJECT_DEPENDENCIES);
			add_list(o, &scratch, owner, after->objects[i],
				 OBJECT_DEPENDS_ON);
		}
	}
	arena_release(&scratch);
	return o;
}

/*
 * Whether a path of one or more edges leads from `start` to `goal`, by a
 * breadth-first search. Loose edges count only if `loosely`.
 */
static bool leads_to(struct ordering *o, struct name *start,
		     const struct name *goal, bool loosely)
{
	size_t search = ++o->searches;

	o->queue.count = 0;
	VEC_ADD(o->arena, o->queue, start);
	VEC_EACH (const struct name *from, o->queue) {
		if (o->work >= MAX_CHECKING_WORK)
			break;
		o->work += from->needs.count;
		VEC_EACH (struct dependency edge, from->needs) {
			if ((edge.is_loose && !loosely) ||
			    edge.to->last_search == search)
				continue;
			if (edge.to == goal)
				return true;
			edge.to->last_search = search;
			VEC_ADD(o->arena, o->queue, edge.to);
		}
	}
	return false;
}

bool would_close_cycle(struct ordering *o, const struct name *owner,
		       struct name *needed)
{
	const struct name *ends[] = { owner, needed };
	/* 1 for yes, -1 for no, and 0 if this is the first time of asking. */
	int *answer = MAP_ENSURE(&o->answers, BYTES_OF(ends), int);

	if (needed == owner)
		return true;
	if (!*answer)
		*answer = leads_to(o, needed, owner, true) ? 1 : -1;
	return *answer > 0;
}

/*
 * Remove each name that nothing depends on, again and again, as a topological
 * sort does. Afterwards `needed_by` is nonzero only in a cycle or in what a
 * cycle depends on, so only those names need a search.
 */
static void remove_acyclic(struct ordering *o)
{
	o->queue.count = 0;
	VEC_EACH (struct name *name, o->catalog->all)
		if (!name->needed_by)
			VEC_ADD(o->arena, o->queue, name);
	VEC_EACH (const struct name *from, o->queue)
		VEC_EACH (struct dependency edge, from->needs)
			if (!edge.is_loose && !--edge.to->needed_by)
				VEC_ADD(o->arena, o->queue, edge.to);
}

const struct name *find_new_cycle(struct ordering *o)
{
	remove_acyclic(o);
	VEC_EACH (struct name *name, o->catalog->all)
		if (name->has_received && name->needed_by &&
		    leads_to(o, name, name, false))
			return name;
	return NULL;
}
