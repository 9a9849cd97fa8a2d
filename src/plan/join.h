#ifndef TF_PLAN_JOIN_H
#define TF_PLAN_JOIN_H

#include "base/vec.h"
#include "plan/plan.h"

/*
 * The plans of several directories as one, for matching: each is a part, as in
 * addr/parts.h. It points into them.
 */
struct plan plan_join(struct arena *arena, const struct plan *parts,
		      size_t count);

/* An output that one plan deletes and another creates, with a known value that differs. */
struct moved_output {
	struct str name;
	bool is_crossed; /* that is the old value of another output which is deleted */
};

VEC_TYPE(moved_outputs, struct moved_output);

struct moved_outputs outputs_changed_on_the_way(struct arena *arena,
						const struct plan *parts,
						size_t count);

static inline bool is_joined(const struct plan *plan)
{
	return !plan->top;
}

#endif
