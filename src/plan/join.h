#ifndef TF_PLAN_JOIN_H
#define TF_PLAN_JOIN_H

#include "plan/plan.h"

/*
 * The plans of several directories as one, for matching: each is a part, as in
 * addr/parts.h. It points into them.
 */
struct plan plan_join(struct arena *arena, const struct plan *parts,
		      size_t count);

static inline bool is_joined(const struct plan *plan)
{
	return !plan->top;
}

#endif
