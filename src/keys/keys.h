#ifndef TF_KEYS_H
#define TF_KEYS_H

#include "base/vec.h"
#include "state/subject.h"

/*
 * tfstate-keys: suggests what could replace the indexes of a resource or call.
 */

/*
 * Append a record for each resource or module call that is keyed by index and
 * that one of the selectors covers; with no selectors, for all of them. It is
 * quicker if the state was read with state_watch_ids().
 */
int keys_write_records(struct buf *out, const struct state *state,
		       const struct selector *selectors, size_t selector_count,
		       struct error *err);

/*
 * A hint for an error, with the --by options that would work for these
 * subjects. It shows no attribute's value.
 */
const char *keys_hint(struct arena *arena, const struct state *state,
		      const struct subject *subjects, size_t count);

#endif
