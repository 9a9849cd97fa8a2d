/*
 * The details of the records: which attributes differ within a pair, and which
 * objects an unmatched one (a "leftover") comes nearest to.
 */
#ifndef TF_MATCH_LEFTOVERS_H
#define TF_MATCH_LEFTOVERS_H

#include "match/outcome.h"
#include "value/secrets.h"
#include "value/walk.h"

struct leftovers {
	struct matcher *m;

	/* Of the whole plan; gathered when first needed. */
	struct secrets *secrets;
};

/* Set `is_left_over` on the unmatched objects, and list them by type. */
struct leftovers leftovers_index(struct matcher *m,
				 const struct outcome *outcomes);

/*
 * Where the known values of the two differ, in the scratch arena. No path is
 * secret.
 */
struct paths paths_that_differ(struct leftovers *leftovers,
			       const struct node *before,
			       const struct node *after);

/*
 * The leftovers on the other side that are most like `node`, in the scratch
 * arena.
 */
struct nodes nearest_to(struct leftovers *leftovers, const struct node *node);

/*
 * Append the records, in the order of `state list`, and count them. In
 * report.c.
 */
struct match_totals report(struct buf *out, struct leftovers *leftovers,
			   const struct outcome *outcomes);

#endif
