#ifndef TF_DIFF_CYCLES_H
#define TF_DIFF_CYCLES_H

#include "diff/carried.h"

/* Questions about cycles among the dependencies of the new state. */

/*
 * The graph of the new state's dependencies. Its vertices are names without
 * keys.
 */
struct ordering {
	struct catalog *catalog;
	/* The set of edges, and the cached results of would_close_cycle(). */
	struct map edges, answers;
	VEC(struct order_vertex) vertices; /* by the number of the name */
	VEC(size_t) queue;
	size_t searches;
	/* Steps taken so far, by these functions and by their caller. */
	size_t work;
};

/*
 * Past this much work every search gives up, and the check fails rather than
 * running for hours.
 */
#define MAX_CHECKING_WORK 200000000

struct ordering *ordering_new(struct catalog *catalog);

/* Whether a dependency of `owner` on `needed` would close a cycle. */
bool would_close_cycle(struct ordering *o, const struct name *owner,
		       const struct name *needed);

/*
 * A block that instances moved to and that is in a cycle of "dependencies"; or
 * NULL. Call this only once, since it uses up the counts of edges.
 */
const struct name *find_new_cycle(struct ordering *o);

#endif
