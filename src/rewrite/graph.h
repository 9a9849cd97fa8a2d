#ifndef TF_REWRITE_GRAPH_H
#define TF_REWRITE_GRAPH_H

#include "addr/addr.h"
#include "base/error.h"
#include "base/map.h"
#include "base/vec.h"

/* Which resource depends on which, by their addresses without keys. */

struct vertex {
	struct addr addr; /* its keys mean nothing */
	struct str text;

	VEC(struct edge *) edges;
	bool received; /* instances come to it from another vertex */
	size_t depth;  /* on the search's stack, from 1; SIZE_MAX once left */
	/* the last dropped edge checked through it */
	const struct edge *seen_for;
};

struct edge {
	struct vertex *to;
	bool dropped;
	bool local; /* it does not come from a merge of two modules */
};

struct graph {
	struct arena *arena;
	struct map by_text, edges;
	VEC(struct vertex *) vertices;
	struct buf text;
};

struct graph graph_new(struct arena *arena);

/* Find or make the vertex of `addr`, or an edge. */
struct vertex *graph_vertex(struct graph *graph, const struct addr *addr);
struct edge *graph_edge(struct graph *graph, struct vertex *from,
			struct vertex *to);

/*
 * Drop edges until no cycle passes through a vertex that received instances,
 * with a warning for each but a vertex's edge to itself. A local edge goes only
 * from a cycle that has no other kind.
 */
void graph_break_cycles(struct graph *graph, struct error *err);

#endif
