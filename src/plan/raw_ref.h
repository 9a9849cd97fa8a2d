#ifndef TF_PLAN_RAW_REF_H
#define TF_PLAN_RAW_REF_H

#include "base/vec.h"
#include "plan/plan.h"

/*
 * The "references" of an expression in a plan's configuration. For
 * aws_subnet.a[count.index].id a plan shows only ["aws_subnet.a",
 * "count.index"].
 */

/* One reference as the plan spells it, such as module.db["a"].id. */
struct raw_ref {
	/* The text, and its first three names: module, db and id. */
	struct str text, parts[3];
	/* Its first literal key, ["a"], if it has one. */
	struct key key;
	/* The index in `parts` of the name before that key. */
	size_t keyed_part;
};

VEC_TYPE(raw_refs, struct raw_ref);

/* Add the references of an expression, or of nested blocks, in order. */
void gather_refs(struct arena *arena, const struct json *expression,
		 struct raw_refs *found);

/* Whether the first name of `ref` is `word`; false if `ref` is NULL. */
bool ref_starts(const struct raw_ref *ref, const char *word);

#endif
