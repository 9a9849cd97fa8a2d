#ifndef TF_PLAN_MENTION_H
#define TF_PLAN_MENTION_H

#include "base/vec.h"
#include "plan/plan.h"

/* One name in an expression, such as module.db["a"].id, in its first parts. */
struct mention {
	struct str text, parts[3];
	struct key key;	   /* the first that it spells */
	size_t keyed_part; /* which that follows */
};

VEC_TYPE(mentions, struct mention);

/* Adds the names in a plan's expression, or in its nested blocks, in order. */
void gather_mentions(struct arena *arena, const struct json *expression,
		     struct mentions *found);

/* Whether its first part is `word`; false for NULL. */
bool mention_starts(const struct mention *mention, const char *word);

#endif
