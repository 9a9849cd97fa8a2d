#ifndef TF_CHECK_EFFECTS_H
#define TF_CHECK_EFFECTS_H

#include "base/vec.h"
#include "plan/plan.h"
#include "value/walk.h"

/*
 * What a plan does to one managed object or one output, in one form. An output
 * is an object of the type "output", with the one attribute "value".
 */
struct effect {
	struct addr addr;
	const struct planned *planned; /* NULL for an output or an action */
	enum action action;	       /* for an import, what else is done */
	struct value_source sides[2];
	struct str unknown; /* the mask of what only the apply will know */

	/* Set by crossed.h. */
	const struct effect *sibling;
	struct paths crossed;
};

struct effects {
	/* Objects in the order of `state list`, then outputs, then actions. */
	VEC(struct effect);
};

/* Refuses an action that it does not know. The effects point into the plan. */
int effects_read(struct arena *arena, const struct plan *plan,
		 struct effects *effects, struct error *err);

static inline bool alters_values(const struct effect *effect)
{
	return effect->action == ACTION_UPDATE ||
	       effect->action == ACTION_REPLACE;
}

/* One side's values in `scratch`, with nothing cleared and the unknown flagged. */
struct json *effect_values(struct arena *scratch, const struct effect *effect,
			   enum side side);

/* The paths whose values it alters, as far as they may be shown. */
struct paths effect_paths(struct arena *arena, struct arena *scratch,
			  const struct effect *effect,
			  const struct secrets *secrets);

#endif
