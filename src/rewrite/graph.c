/*
 * Breaks the cycles that moves make among dependencies, on which a destroy
 * would fail. If t.a depends on t.b and t.b on t.c, and t.a and t.c become
 * t.x[0] and t.x[1], then t.x and t.b depend on each other.
 *
 * A depth-first search starts at each vertex that received instances. An edge
 * to a vertex on the stack closes a cycle, and is dropped. But if that edge is
 * local and the cycle has one that is not, the search backs up and drops that
 * one instead. Backing up can make an earlier drop needless, so the drops are
 * checked again at the end.
 */

#include "rewrite/graph.h"

struct graph graph_new(struct arena *arena)
{
	return (struct graph){ .arena = arena,
			       .by_text = { .arena = arena },
			       .edges = { .arena = arena },
			       .text = { .arena = arena } };
}

struct vertex *graph_vertex(struct graph *graph, const struct addr *addr)
{
	struct vertex *vertex;

	graph->text.len = 0;
	addr_format_config(&graph->text, addr);
	vertex = MAP_ENSURE(&graph->by_text, buf_str(&graph->text),
			    struct vertex);
	if (!vertex->text.ptr) {
		vertex->addr = *addr;
		vertex->text = str_copy(graph->arena, buf_str(&graph->text));
		VEC_ADD(graph->arena, graph->vertices, vertex);
	}
	return vertex;
}

struct vertex *call_vertex(struct graph *graph, const struct module *module)
{
	return graph_vertex(graph, &(struct addr){ .module = module });
}

struct edge *graph_edge(struct graph *graph, struct vertex *from,
			struct vertex *to)
{
	const struct vertex *ends[] = { from, to };
	struct edge *edge =
		MAP_ENSURE(&graph->edges, BYTES_OF(ends), struct edge);

	if (!edge->to) {
		edge->to = to;
		VEC_ADD(graph->arena, from->edges, edge);
	}
	return edge;
}

/* Past this much searching, an edge that was dropped stays dropped. */
#define MAX_RECONSIDERING_STEPS 20000000

struct drop {
	const struct vertex *from;
	struct edge *edge;
};

struct visit {
	struct vertex *vertex;
	size_t next_edge;
	/*
	 * The depth of the nearest vertex on the stack that received instances,
	 * and of the nearest that was entered by an edge that is not local; 0
	 * for none.
	 */
	size_t last_received, last_nonlocal;
};

/*
 * The search has its own stack, since a chain of dependencies can be too long
 * for recursion.
 */
struct search {
	struct arena *arena;
	VEC(struct visit) stack;
	/* Where to search from; later, the queue of closes_cycle(). */
	VEC(struct vertex *) starts;
	VEC(struct drop) drops;
	bool went_back;
	size_t steps;
};

static void enter(struct search *s, struct vertex *vertex, bool is_nonlocal)
{
	struct visit visit = { .vertex = vertex };

	if (s->stack.count) {
		visit = s->stack.items[s->stack.count - 1];
		visit.vertex = vertex;
		visit.next_edge = 0;
	}
	vertex->depth = s->stack.count + 1;
	if (vertex->received)
		visit.last_received = vertex->depth;
	if (is_nonlocal)
		visit.last_nonlocal = vertex->depth;
	VEC_ADD(s->arena, s->stack, visit);
}

/* Drop the edge that was followed last from the top of the stack. */
static void drop_last_edge(struct search *s)
{
	const struct visit *visit = &s->stack.items[s->stack.count - 1];
	struct edge *edge = visit->vertex->edges.items[visit->next_edge - 1];

	edge->dropped = true;
	if (edge->to != visit->vertex)
		VEC_ADD(s->arena, s->drops,
			(struct drop){ visit->vertex, edge });
}

/* Follow the next edge of the vertex at the top of the stack. */
static void follow_edge(struct search *s, struct visit *visit)
{
	const struct edge *edge =
		visit->vertex->edges.items[visit->next_edge++];
	size_t nonlocal = visit->last_nonlocal;

	if (edge->dropped)
		return;
	if (!edge->to->depth) {
		enter(s, edge->to, !edge->local);
		return;
	}
	/*
	 * The edge leads to a finished vertex, or closes a cycle in which no
	 * vertex received instances. The moves did not make such a cycle, so it
	 * stays.
	 */
	if (edge->to->depth > visit->last_received)
		return;
	/*
	 * If this edge is local, back up to the cycle's last edge that is not,
	 * and drop that. The vertices that are left must be searched again.
	 */
	while (edge->local && nonlocal > edge->to->depth &&
	       s->stack.count >= nonlocal) {
		struct vertex *left = s->stack.items[--s->stack.count].vertex;

		left->depth = 0;
		s->went_back = true;
		VEC_ADD(s->arena, s->starts, left);
	}
	drop_last_edge(s);
}

/*
 * Whether the kept edges lead from the end of a dropped edge back to its start.
 */
static bool closes_cycle(struct search *s, const struct drop *drop)
{
	s->starts.count = 0;
	VEC_ADD(s->arena, s->starts, drop->edge->to);
	VEC_EACH (const struct vertex *vertex, s->starts) {
		s->steps += 1 + vertex->edges.count;
		if (vertex == drop->from || s->steps > MAX_RECONSIDERING_STEPS)
			return true;
		VEC_EACH (const struct edge *edge, vertex->edges) {
			if (edge->dropped || edge->to->seen_for == drop->edge)
				continue;
			edge->to->seen_for = drop->edge;
			VEC_ADD(s->arena, s->starts, edge->to);
		}
	}
	return false;
}

/*
 * Warn of each drop. If the search backed up, first restore each edge whose
 * cycle a later drop has broken.
 */
static void confirm_drops(struct search *s, struct error *err)
{
	VEC_EACH_PTR (const struct drop *drop, s->drops) {
		drop->edge->dropped = !s->went_back || closes_cycle(s, drop);
		if (drop->edge->dropped)
			error_warn(err,
				   "dropped the dependency of %.*s on %.*s, "
				   "which would close a cycle; the next apply "
				   "records the true order",
				   STR_ARG(drop->from->text),
				   STR_ARG(drop->edge->to->text));
	}
}

void graph_break_cycles(struct graph *graph, struct error *err)
{
	struct search s = { .arena = graph->arena };

	VEC_EACH (struct vertex *vertex, graph->vertices)
		if (vertex->received)
			VEC_ADD(s.arena, s.starts, vertex);
	VEC_EACH (struct vertex *vertex, s.starts) {
		if (!vertex->depth)
			enter(&s, vertex, false);
		while (s.stack.count) {
			struct visit *visit = &s.stack.items[s.stack.count - 1];

			if (visit->next_edge < visit->vertex->edges.count) {
				follow_edge(&s, visit);
			} else {
				visit->vertex->depth = SIZE_MAX;
				s.stack.count--;
			}
		}
	}
	confirm_drops(&s, err);
}
