#ifndef TF_PLAN_JOIN_H
#define TF_PLAN_JOIN_H

#include "base/vec.h"
#include "plan/plan.h"

/*
 * Treats the plans of several directories as one, to match objects that go from
 * one state to another.
 */

/*
 * Join the plans. Each becomes a module of the result, as in addr/parts.h. The
 * result points into `parts`.
 */
struct plan plan_join(struct arena *arena, const struct plan *parts,
		      size_t count);

/*
 * An output that one plan deletes and another creates under the same name, but
 * with a known value that differs.
 */
struct moved_output {
	struct str name;
	/* The new value is the old value of another output that is deleted. */
	bool is_crossed;
};

VEC_TYPE(moved_outputs, struct moved_output);

/* Find all such outputs among the plans. */
struct moved_outputs changed_moved_outputs(struct arena *arena,
					   const struct plan *parts,
					   size_t count);

/* Whether the plan comes from plan_join(). */
static inline bool is_joined(const struct plan *plan)
{
	return !plan->top;
}

#endif
