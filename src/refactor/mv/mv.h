#ifndef TF_REFACTOR_MV_MV_H
#define TF_REFACTOR_MV_MV_H

#include "refactor/refactoring.h"
#include "rule/rule.h"

/* tfrekey mv and fold, and the rules of --to: edits of the code whose moves the user has told us. */

struct mv_options {
	const char *condition;	 /* of a new toggle */
	const char *source;	 /* the directory of a new module */
	bool folds;		 /* the blocks become instances of the target */
	const struct rule *keys; /* whose --keys they get; or NULL */
	bool has_no_plans;
	bool needs_targets; /* otherwise a rule with neither --to nor --by has the target "." */
};

/* This refuses all that the code alone speaks against. */
int mv_as_refactoring(struct arena *arena, const struct config *config,
		      struct rule *const *rules, size_t count,
		      struct mv_options options,
		      struct refactoring *refactoring, struct error *err);

/* Whether the rules are for this, and not for a conversion: one has --to, or --by for a block with for_each. */
bool mv_takes(struct arena *arena, const struct config *config,
	      struct rule *const *rules, size_t count);

/* No state has a variable or a local, so addresses reserve `var` and `local`. This lets a rule name them. */
void mv_allow_reserved(struct arena *arena, struct rule_text *text);

/* Append all that can be moved, as seen from the first root: an address on each line. */
void mv_list(struct buf *out, const struct config *config);

#endif
