#ifndef TF_PLAN_OUTPUTS_H
#define TF_PLAN_OUTPUTS_H

#include "base/vec.h"
#include "plan/plan.h"

/* What a plan does to the outputs of its root module. */

/* One member of "output_changes". A value that the plan lacks is NULL. */
struct planned_output {
	/* In a joined plan it is the output's reference, as in module._.url. */
	struct str name;
	enum action action;
	/* The value, and the mask of its sensitive parts, on each side. */
	struct json *values[2], *masks[2];
	struct json *unknown; /* the mask of what only the apply will know */
};

VEC_TYPE(planned_outputs, struct planned_output);

/* Parse them anew, so that the caller may change the result. */
struct planned_outputs planned_outputs(struct arena *arena,
				       const struct plan *plan);

/*
 * Wrap one of an output's values or masks as {"value": ...}. An output can then
 * be handled like an object.
 */
struct str output_as_object(struct arena *arena, struct json *value);

/* As planned_values(), for an output in that form. */
struct value_source output_values(struct arena *arena,
				  const struct planned_output *output,
				  enum side side);

/*
 * One side of the outputs that exist both before and after, as an object
 * {"NAME": VALUE} in `scratch`. Nothing is cleared for showing, and unknown
 * parts have VALUE_UNKNOWN.
 */
struct json *lasting_outputs(struct arena *scratch, const struct plan *plan,
			     enum side side);

/*
 * An output that one part of a joined plan deletes and another creates under the
 * same name, but with a known value that differs.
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

#endif
