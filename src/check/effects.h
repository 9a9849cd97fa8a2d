#ifndef TF_CHECK_EFFECTS_H
#define TF_CHECK_EFFECTS_H

#include "base/vec.h"
#include "plan/plan.h"
#include "value/walk.h"

/*
 * Puts all that a plan does into one form, so that checks need no special
 * cases.
 */

/*
 * What a plan does to one managed object or one output, or one invocation of an
 * action. An output is an object of the type "output", with the one attribute
 * "value".
 */
struct effect {
	struct addr addr;
	const struct planned *planned; /* NULL for an output or an action */
	/* For an import, the action that comes with it; never ACTION_IMPORT. */
	enum action action;
	struct value_source sides[2];
	/* The raw "after_unknown": a mask of what only the apply will know. */
	struct str unknown;

	/*
	 * Set by find_crossed(): who had the values that this object gets, or
	 * NULL, and the paths of those values.
	 */
	const struct effect *sibling;
	struct paths crossed;
};

/* Objects in the order of `state list`, then outputs, then actions. */
VEC_TYPE(effects, struct effect);

/* Add the plan's effects, which point into it. Refuses an unknown action. */
int effects_read(struct arena *arena, const struct plan *plan,
		 struct effects *effects, struct error *err);

static inline bool alters_values(const struct effect *effect)
{
	return effect->action == ACTION_UPDATE ||
	       effect->action == ACTION_REPLACE;
}

/*
 * One side's values in `scratch`. Nothing is cleared for showing, and unknown
 * parts have VALUE_UNKNOWN.
 */
struct json *effect_values(struct arena *scratch, const struct effect *effect,
			   enum side side);

/*
 * The paths that an update or a replacement changes. A path stops before a
 * secret key.
 */
struct paths effect_paths(struct arena *arena, struct arena *scratch,
			  const struct effect *effect,
			  const struct secrets *secrets);

/* In crossed.c. */

/*
 * Set `sibling` and `crossed` in each update or replacement that gives an
 * object, or one entry of a map, a secret, an id or a name that a sibling had.
 * Siblings are the instances of one block, or of blocks of one type.
 */
void find_crossed(struct arena *arena, struct effects *effects,
		  const struct secrets *secrets);

#endif
