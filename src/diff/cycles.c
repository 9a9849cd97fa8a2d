#include "diff/cycles.h"

struct order_edge {
	size_t to;
	bool is_loose; /* from depends_on, where a module stands for all in it */
};

struct order_vertex {
	const struct name *name;
	VEC(struct order_edge) edges;
	size_t last_search;
	size_t needed_by; /* how many edges lead here */
	bool received;
};

static struct order_vertex *vertex_of(struct ordering *o,
				      const struct name *name)
{
	while (o->vertices.count <= name->number)
		VEC_ADD(o->carrier->arena, o->vertices,
			(struct order_vertex){ 0 });
	o->vertices.items[name->number].name = name;
	return &o->vertices.items[name->number];
}

static const struct name *without_key(struct ordering *o,
				      const struct name *name)
{
	return name->addr.key.kind == KEY_NONE
		       ? name
		       : block_name(o->carrier, &name->addr);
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
	VEC_ADD(o->carrier->arena, vertex->edges,
		(struct order_edge){ to->number, is_loose });
}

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
		names = names_listed(o->carrier, scratch, &entry->objects[i],
				     id);
		VEC_EACH (const struct name *name, names)
			add_edge(o, owner, without_key(o, name),
				 id == OBJECT_DEPENDS_ON);
	}
}

static bool has_newcomer(const struct pairing *pairing,
			 const struct resource *resource)
{
	for (size_t i = 0; i < resource->instance_count; i++) {
		const struct instance *before =
			partner_of(pairing, AFTER, &resource->instances[i]);

		if (!twins_of(pairing, BEFORE, before) &&
		    !addr_same_block(&before->resource->addr, &resource->addr))
			return true;
	}
	return false;
}

struct ordering *ordering_new(struct carrier *carrier)
{
	const struct state *state = carrier->pairing->states[AFTER];
	struct ordering *o = NEW(carrier->arena, struct ordering, 1);
	struct arena scratch = { 0 };

	o->carrier = carrier;
	o->edges.arena = o->answers.arena = carrier->arena;
	for (size_t i = 0; i < state->entry_count; i++) {
		const struct entry *entry = &state->entries[i];
		const struct name *owner = block_name(carrier, &entry->addr);

		add_lists(o, &scratch, owner, entry, OBJECT_DEPENDENCIES);
		add_lists(o, &scratch, owner, entry, OBJECT_DEPENDS_ON);
		if (entry == entry->resource->entry)
			vertex_of(o, owner)->received |=
				has_newcomer(carrier->pairing, entry->resource);
		for (const struct state_module *m = entry->resource->home;
		     m->parent; m = m->parent)
			add_edge(
				o,
				block_name(carrier,
					   &(struct addr){ .module = m->path }),
				owner, true);
	}
	arena_release(&scratch);
	return o;
}

/* Whether one or more edges lead from `start` to `goal`. */
static bool leads_to(struct ordering *o, size_t start, size_t goal,
		     bool loosely)
{
	size_t search = ++o->searches;

	o->queue.count = 0;
	VEC_ADD(o->carrier->arena, o->queue, start);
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
			VEC_ADD(o->carrier->arena, o->queue, edge.to);
		}
	}
	return false;
}

bool would_close_cycle(struct ordering *o, const struct name *owner,
		       const struct name *needed)
{
	size_t ends[] = { owner->number, without_key(o, needed)->number };
	int *answer = MAP_ENSURE(&o->answers, BYTES_OF(ends), int);

	vertex_of(o, without_key(o, needed));
	if (!*answer)
		*answer = ends[0] == ends[1] ||
					  leads_to(o, ends[1], ends[0], true)
				  ? 1
				  : -1;
	return *answer > 0;
}

/* Take away what nothing needs, again and again; cycles cannot be taken. */
static void peel(struct ordering *o)
{
	o->queue.count = 0;
	for (size_t i = 0; i < o->vertices.count; i++)
		if (!o->vertices.items[i].needed_by)
			VEC_ADD(o->carrier->arena, o->queue, i);
	VEC_EACH (size_t item, o->queue) {
		const struct order_vertex *from = &o->vertices.items[item];

		VEC_EACH (struct order_edge edge, from->edges)
			if (!edge.is_loose &&
			    !--o->vertices.items[edge.to].needed_by)
				VEC_ADD(o->carrier->arena, o->queue, edge.to);
	}
}

const struct name *find_new_cycle(struct ordering *o)
{
	peel(o);
	for (size_t i = 0; i < o->vertices.count; i++) {
		const struct order_vertex *vertex = &o->vertices.items[i];

		if (vertex->received && vertex->needed_by &&
		    leads_to(o, i, i, false))
			return vertex->name;
	}
	return NULL;
}
