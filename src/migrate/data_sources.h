#ifndef TF_MIGRATE_DATA_SOURCES_H
#define TF_MIGRATE_DATA_SOURCES_H

#include "record/read.h"
#include "state/state.h"

/*
 * A plan shows no move of a data source. Add a transfer for each one in the state
 * `name` whose module's own objects all go to one module of one other state.
 */
void data_sources_follow(struct arena *arena, const struct state *state,
			 struct str name, struct changes *records);

#endif
