#ifndef TF_REWRITE_GRAPH_H
#define TF_REWRITE_GRAPH_H

#include "addr/addr.h"
#include "base/error.h"
#include "base/map.h"
#include "base/vec.h"

/* The graph of which block depends on which, and the breaking of its cycles. */

/* A block or a module call. */
struct vertex {
	/* Any keys in it are to be ignored. */
	struct addr addr;
	struct str text; /* the address without keys */
	VEC(struct edge *) edges;
	/* Set if instances come to it from another vertex or state. */
	bool received;
	/*
	 * Its depth on the search's stack, from 1; 0 if it is unvisited, and
	 * SIZE_MAX once it is finished.
	 */
	size_t depth;
	/* The last dropped edge for which closes_cycle() came here. */
	const struct edge *seen_for;
};

struct edge {
	struct vertex *to;
	bool dropped;
	/*
	 * False if the edge only comes from moves that bring its two ends into
	 * one module. Such an edge is the first to be dropped.
	 */
	bool local;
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

/* The vertex of the call that makes the module instance `module`. */
struct vertex *call_vertex(struct graph *graph, const struct module *module);

/*
 * Drop edges until no cycle passes through a vertex that received instances.
 * Each drop gets a warning, except that of a vertex's edge to itself. A local
 * edge is dropped only from a cycle whose edges are all local.
 */
void graph_break_cycles(struct graph *graph, struct error *err);

#endif
