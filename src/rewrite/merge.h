#ifndef TF_REWRITE_MERGE_H
#define TF_REWRITE_MERGE_H

#include "base/rope.h"
#include "state/duplicates.h"

/* tfstate-merge: one state with the objects of several. */

struct merge_options {
	const char *const *names; /* of the states, for messages */
	bool keep_serial;
	bool may_share_ids; /* do not look for duplicates */
};

/*
 * Add to `out` the first state of `parts`, with the objects of the others
 * added. If the first is blank, the result is a new state in the layout of the
 * second. All must have been read with duplicates_watch(). Refuses an address
 * that two states have, and duplicates.
 */
int state_merge(const struct states *parts, struct merge_options options,
		struct rope *out, struct error *err);

#endif
