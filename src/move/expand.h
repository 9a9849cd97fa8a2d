#ifndef TF_MOVE_EXPAND_H
#define TF_MOVE_EXPAND_H

#include "move/set.h"
#include "record/read.h"

/*
 * Turns records into the claims of move/set.h, and a relocation into records.
 */

/*
 * Add a claim for what each move or forget names: a resource instance or a
 * module instance. If neither address has a key, and the state has no un-keyed
 * instance there, the record means all instances of the resource or call, and
 * each keeps its key. `origin` names the records in messages.
 */
int moves_claim_records(struct moves *moves, const struct changes *changes,
			const char *origin, bool missing_ok, struct error *err);

/*
 * Whether the instance moves, is forgotten or gets another provider. If so,
 * `change` describes that. It points to `*from`, which this function fills in.
 */
bool relocation_change(struct arena *arena, const struct relocation *relocation,
		       const struct instance *instance, struct addr *from,
		       struct change *change);

/* Append a record for each instance that relocation_change() is true of. */
void relocation_write_records(struct buf *out,
			      const struct relocation *relocation);

/*
 * Whether a record has been carried out already: its object has left `source`
 * and, unless it is forgotten, is in `destination`.
 */
static inline bool change_is_made(const struct change *change,
				  const struct state *source,
				  const struct state *destination)
{
	return !state_has(source, change->from) &&
	       (!change->to || state_has(destination, change->to));
}

#endif
