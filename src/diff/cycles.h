#ifndef TF_DIFF_CYCLES_H
#define TF_DIFF_CYCLES_H

#include "diff/carried.h"

/* The order that the new state's lists make, among names. */
struct ordering {
	struct carrier *carrier;
	struct map edges, answers;
	VEC(struct order_vertex) vertices; /* by the number of the name */
	VEC(size_t) queue;
	size_t searches;
	size_t work; /* done so far, by these functions and by their caller */
};

/* Past this much work the answer is no, so that a check fails and ends. */
#define MAX_CHECKING_WORK 200000000

struct ordering *ordering_new(struct carrier *carrier);

/* Whether an edge from `owner` to `needed` would close a cycle. */
bool would_close_cycle(struct ordering *o, const struct name *owner,
		       const struct name *needed);

/* A resource that instances came to, and that is in a cycle; or NULL. Ask once. */
const struct name *find_new_cycle(struct ordering *o);

#endif
