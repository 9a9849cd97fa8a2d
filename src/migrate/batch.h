#ifndef TF_MIGRATE_BATCH_H
#define TF_MIGRATE_BATCH_H

#include "base/map.h"
#include "record/read.h"
#include "state/state.h"

/*
 * A batch is the moves that one plan suggests. Its moves start at the addresses
 * where earlier batches left the objects.
 */

/*
 * `made` followed by `batch`, as one move for each object from where it was at
 * first. An object that moves twice keeps its first record, with the second's
 * target and reason.
 */
struct changes batch_compose(struct arena *arena, const struct changes *made,
			     const struct changes *batch);

/*
 * The moves of `batch` whose targets are in `wanted`, without any whose target
 * would then still be occupied. A move that only parks an object is kept if a
 * kept move needs its address.
 */
struct changes batch_narrow(struct arena *arena, const struct changes *batch,
			    const struct map *wanted);

/*
 * The moves whose targets are free in `state`, or are freed by another of the
 * moves. If two moves have the same target, the result is empty.
 */
struct changes batch_fitting(struct arena *arena, const struct changes *moves,
			     const struct state *state);

/* An address as the key of a map. */
static inline struct str addr_key(struct arena *arena, const struct addr *addr)
{
	return str_from(addr_text(arena, addr));
}

#endif
