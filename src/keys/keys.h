#ifndef TF_KEYS_H
#define TF_KEYS_H

#include "base/vec.h"
#include "state/subject.h"

/*
 * Append a record for each resource or module call that is keyed by index and
 * that one of the selectors covers; with no selectors, for all of them. It is
 * quicker if the state was read with state_watch_ids().
 */
int keys_write_records(struct buf *out, const struct state *state,
		       const struct selector *selectors, size_t selector_count,
		       struct error *err);

/*
 * A sentence that names what --by could use for these subjects, but no value.
 */
const char *keys_hint(struct arena *arena, const struct state *state,
		      const struct subject *subjects, size_t count);

#endif
