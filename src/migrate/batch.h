#ifndef TF_MIGRATE_BATCH_H
#define TF_MIGRATE_BATCH_H

#include "base/map.h"
#include "record/read.h"
#include "state/state.h"

/* A batch is the moves that one plan suggests. They start where earlier ones ended. */

/*
 * `made` followed by `batch`, as one move for each object from where it was at
 * first. An object that moves twice keeps its first record, with the second's
 * target and reason.
 */
struct changes batch_compose(struct arena *arena, const struct changes *made,
			     const struct changes *batch);

/*
 * Those moves of `batch` whose targets are in `wanted`, less any that needs an
 * address which is then not given up. What parks is kept if it is needed.
 */
struct changes batch_narrow(struct arena *arena, const struct changes *batch,
			    const struct map *wanted);

/* Those of `moves` whose targets in `state` are free or freed; none if two have one. */
struct changes batch_fitting(struct arena *arena, const struct changes *moves,
			     const struct state *state);

static inline struct str addr_sign(struct arena *arena, const struct addr *addr)
{
	return str_from(addr_text(arena, addr));
}

#endif
