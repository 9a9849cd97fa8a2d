#include "state/graph.h"

struct graph graph_new(struct arena *arena)
{
	const struct map empty = { .arena = arena };

	return (struct graph){ .arena = arena,
			       .by_text = empty,
			       .edges = empty,
			       .successions = empty,
			       .text = { .arena = arena } };
}

struct node *graph_node(struct graph *graph, const struct addr *addr)
{
	struct node *node;

	graph->text.len = 0;
	addr_format_config(&graph->text, addr);
	node = MAP_ENSURE(&graph->by_text, buf_str(&graph->text), struct node);
	if (!node->text.ptr) {
		node->addr = *addr;
		node->text = str_copy(graph->arena, buf_str(&graph->text));
		VEC_ADD(graph->arena, graph->nodes, node);
	}
	return node;
}

struct edge *graph_edge(struct graph *graph, struct node *from, struct node *to)
{
	const struct node *ends[] = { from, to };
	struct edge *edge =
		MAP_ENSURE(&graph->edges, BYTES_OF(ends), struct edge);

	if (!edge->to) {
		edge->to = to;
		VEC_ADD(graph->arena, from->edges, edge);
	}
	return edge;
}

void graph_add_successor(struct graph *graph, struct node *old,
			 struct node *new)
{
	const struct node *ends[] = { old, new };

	if (map_add(&graph->successions, BYTES_OF(ends)))
		VEC_ADD(graph->arena, old->successors, new);
}

struct visit {
	struct node *node;
	size_t next_edge;
	size_t last_received; /* the depth of the nearest such node, or 0 */
};

/* The stack is our own: a chain of dependencies can be very long. */
struct search {
	struct arena *arena;
	VEC(struct visit) stack;
};

static void enter(struct search *s, struct node *node, size_t last_received)
{
	node->depth = s->stack.count + 1;
	VEC_ADD(s->arena, s->stack,
		(struct visit){ node, 0,
				node->received ? node->depth : last_received });
}

static void follow_edge(struct search *s, struct visit *visit,
			struct error *err)
{
	struct edge *edge = visit->node->edges.items[visit->next_edge++];

	if (!edge->to->depth) {
		enter(s, edge->to, visit->last_received);
		return;
	}
	/* A cycle among nodes that no move touched is not ours to mend. */
	if (edge->to->depth > visit->last_received)
		return;
	edge->dropped = true;
	if (edge->to != visit->node)
		error_warn(
			err,
			"dropped the dependency of %.*s on %.*s, which would "
			"close a cycle; the next apply records the true order",
			STR_ARG(visit->node->text), STR_ARG(edge->to->text));
}

void graph_break_cycles(struct graph *graph, struct error *err)
{
	struct search s = { .arena = graph->arena };

	for (size_t i = 0; i < graph->nodes.count; i++) {
		struct node *start = graph->nodes.items[i];

		if (start->received && !start->depth)
			enter(&s, start, 0);
		while (s.stack.count) {
			struct visit *visit = &s.stack.items[s.stack.count - 1];

			if (visit->next_edge < visit->node->edges.count) {
				follow_edge(&s, visit, err);
			} else {
				visit->node->depth = SIZE_MAX;
				s.stack.count--;
			}
		}
	}
}
