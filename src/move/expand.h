#ifndef TF_MOVE_EXPAND_H
#define TF_MOVE_EXPAND_H

#include "move/set.h"
#include "record/read.h"

/*
 * Claim what each move or forget names: an instance, a module instance or, with
 * no key on either side and no un-keyed instance, all of a resource or call.
 */
int moves_claim_records(struct moves *moves, const struct changes *changes,
			const char *origin, bool missing_ok, struct error *err);

/*
 * Whether anything happens to the instance. If so, `change` says what, and
 * points to `from`.
 */
bool relocation_change(struct arena *arena, const struct relocation *relocation,
		       const struct instance *instance, struct addr *from,
		       struct change *change);

/* Append the record of each such instance. */
void relocation_write_records(struct buf *out,
			      const struct relocation *relocation);

/* Whether its object has left `source`, and is in `destination` unless forgotten. */
static inline bool change_is_made(const struct change *change,
				  const struct state *source,
				  const struct state *destination)
{
	return !state_has(source, change->from) &&
	       (!change->to || state_has(destination, change->to));
}

#endif
