/*
 * Tests assumed moves. They are made on a copy of the state, which is planned
 * again: if an instance gets its old subnet_id back, the subnet went to the
 * right address.
 */
#ifndef TF_MATCH_CONFIRM_H
#define TF_MATCH_CONFIRM_H

#include "plan/plan.h"
#include "record/read.h"

/* What that plan shows about one assumed move. */
struct trial_result {
	enum {
		TRIAL_NONE,
		/*
		 * An object or output that refers to the moved object gets its
		 * old value back; or no other object would have fitted.
		 */
		TRIAL_CONFIRMS,
		/* It gets the value of another object of that type instead. */
		TRIAL_REFUTES,
	} kind;
	/*
	 * If refuted: the address of that other object, if the moved one would
	 * fit there; else NULL. Points into the plan.
	 */
	const struct addr *instead;
};

/*
 * Returns one result for each of `made`, the moves that the planned state has
 * had. Only the references of an object whose own address is certain count, so
 * two assumed moves cannot confirm each other. `before` is the plan without the
 * assumed moves: a value that was known there already, as under ignore_changes,
 * confirms nothing.
 */
struct trial_result *confirm_moves(struct arena *arena, const struct plan *plan,
				   const struct changes *made,
				   const struct plan *before);

#endif
