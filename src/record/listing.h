#ifndef TF_RECORD_LISTING_H
#define TF_RECORD_LISTING_H

#include "addr/addr.h"
#include "base/error.h"
#include "base/vec.h"

/* Lists the addresses in any input of tfaddr-parse. */

/* One address, with what the input says about it. Spans are raw JSON. */
struct listed {
	struct addr addr;
	/* Whether the input is a list of addresses, a state or a plan. */
	enum {
		LISTED_ADDRESS,
		LISTED_STORED,
		LISTED_PLANNED
	} source;
	bool tainted;
	struct str id, deposed, actions, attributes;
};

/* A deposed object is an item of its own, after the current one. */
VEC_TYPE(listing, struct listed);

/*
 * List whatever `text` is: a state or a plan in the order of `state list`, or
 * JSON strings or lines in their own order. The result points into `text`.
 */
int listing_read(struct arena *arena, struct str text, struct listing *listing,
		 struct error *err);

#endif
