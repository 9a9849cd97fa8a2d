#ifndef TF_MOVE_EXPAND_H
#define TF_MOVE_EXPAND_H

#include "move/set.h"
#include "record/read.h"

/*
 * Claim what each move record names: an instance, a module instance or, with
 * no key on either side and no un-keyed instance, all of a resource or call.
 */
int moves_claim_records(struct moves *moves, const struct changes *changes,
			const char *origin, bool missing_ok, struct error *err);

/* Append one move record for each instance that moves. */
void relocation_write_records(struct buf *out,
			      const struct relocation *relocation);

#endif
