#include "rewrite/graph.h"

struct graph graph_new(struct arena *arena)
{
	const struct map empty = { .arena = arena };

	return (struct graph){ .arena = arena,
			       .by_text = empty,
			       .edges = empty,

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
	/* The depths of the nearest such vertices on the stack, or 0. */
	size_t last_received, last_entered_from_afar;
};

/* The stack is our own: a chain of dependencies can be very long. */
struct search {
	struct arena *arena;
	VEC(struct visit) stack;
	VEC(struct vertex *) starts;
	VEC(struct drop) drops;
	bool went_back;
	size_t steps;
};

static void enter(struct search *s, struct vertex *vertex, bool from_afar)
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
	if (from_afar)
		visit.last_entered_from_afar = vertex->depth;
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

static void follow_edge(struct search *s, struct visit *visit)
{
	const struct edge *edge =
		visit->vertex->edges.items[visit->next_edge++];
	size_t afar = visit->last_entered_from_afar;

	if (edge->dropped)
		return;
	if (!edge->to->depth) {
		enter(s, edge->to, !edge->local);
		return;
	}
	/* A cycle among vertices that no move touched is not ours to mend. */
	if (edge->to->depth > visit->last_received)
		return;
	/* Go back to a better edge to drop, and search what it led to anew. */
	while (edge->local && afar > edge->to->depth &&
	       s->stack.count >= afar) {
		struct vertex *left = s->stack.items[--s->stack.count].vertex;

		left->depth = 0;
		s->went_back = true;
		VEC_ADD(s->arena, s->starts, left);
	}
	drop_last_edge(s);
}

/*
 * Whether the edges that are kept lead back from a dropped edge to its start.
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

/* Going back may have broken the cycle that an earlier drop was for. */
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
