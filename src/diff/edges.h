#ifndef TF_DIFF_EDGES_H
#define TF_DIFF_EDGES_H

#include "base/error.h"
#include "diff/pairing.h"

/*
 * The check of dependencies that tfstate-diff --pushable makes. The comment at
 * the top of edges.c has a worked example.
 */

/*
 * Refuse unless each object's dependencies are its old ones, renamed as the
 * moves require. A dependency may be missing only if it would close a cycle,
 * and the moves may leave no new cycle. With `is_transfer`, a dependency on
 * something that did not come along to the destination may be missing too.
 *
 * Every instance in `pairing` must have a partner with the same content.
 */
int edges_check(const struct pairing *pairing, bool is_transfer,
		struct error *err);

#endif
