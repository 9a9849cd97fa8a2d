#ifndef TF_REFACTOR_MV_MV_H
#define TF_REFACTOR_MV_MV_H

#include "check/allow.h"
#include "refactor/refactoring.h"
#include "rule/rule.h"

/*
 * tfrekey mv, tfrekey fold, and rules with --to: edits of the code for which
 * the user names the moves.
 */

struct mv_options {
	/* --if: the condition for a new `count = CONDITION ? 1 : 0`. */
	const char *condition;
	const char *source; /* the directory of a new module */
	bool folds;	    /* the blocks become instances of the target */
	/* The rule whose --keys the folded blocks get; or NULL. */
	const struct rule *keys;
	struct strings skipped;		     /* the real paths of --skip */
	const struct allowances *allowances; /* --allow; or NULL */
	/* Set if nothing will be planned, so that no probe can be asked. */
	bool has_no_plans;
	/*
	 * If set, a rule with neither --to nor --by is an error. Otherwise its
	 * target is the root module.
	 */
	bool needs_targets;
};

/*
 * Set up the edit. Whatever can be refused from the code alone is refused here,
 * before anything is planned.
 */
int mv_as_refactoring(struct arena *arena, const struct config *config,
		      struct rule *const *rules, size_t count,
		      struct mv_options options,
		      struct refactoring *refactoring, struct error *err);

/*
 * Whether the rules are for mv_as_refactoring(), and not for a conversion of
 * count: one has --to, or the only one has --by for a block with for_each.
 */
bool mv_takes(struct arena *arena, const struct config *config,
	      struct rule *const *rules, size_t count);

/*
 * Let a rule name a variable or a local. Addresses reserve `var` and `local`,
 * so this rewrites var.x as resource.var.x, which parses.
 */
void mv_allow_reserved(struct arena *arena, struct rule_text *text);

/*
 * Append the address of each declaration under the first root, one on a line.
 */
void mv_list(struct buf *out, const struct config *config);

#endif
