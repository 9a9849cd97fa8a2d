#ifndef TF_MATCH_CONFIRM_H
#define TF_MATCH_CONFIRM_H

#include "plan/plan.h"
#include "record/read.h"

/* What a plan says of assumed moves that were tried on its state. */

struct testimony {
	enum {
		TESTIMONY_NONE,
		/* A user of the object, or an output, gets its old value back; or it has no rival. */
		TESTIMONY_CONFIRMS,
		/* Such a user gets the value of another object of that type. */
		TESTIMONY_REFUTES,
	} kind;
	/* If it refutes: NULL, or where that other one is, which would fit. It is the plan's. */
	const struct addr *instead;
};

/*
 * A testimony for each of `made`, the moves that the planned state has had. Only
 * what is sure of its own place can be a witness, so two assumed moves cannot
 * confirm each other. `before` is the plan without the assumed moves: what that
 * knew already, as under ignore_changes, confirms nothing.
 */
struct testimony *confirm_moves(struct arena *arena, const struct plan *plan,
				const struct changes *made,
				const struct plan *before);

#endif
