#ifndef TF_REFACTOR_MV_INTO_H
#define TF_REFACTOR_MV_INTO_H

#include "check/allow.h"
#include "refactor/refactoring.h"
#include "rule/rule.h"

/*
 * tfrekey mv --into: the blocks that the rules select, or all with no rule, go to the
 * second root. Only the ends of `transfer` must be set. If the blocks are there
 * already, its `blocks` stays empty.
 */
int into_as_refactoring(struct arena *arena, const struct config *config,
			struct rule *const *rules, size_t count,
			struct transfer *transfer,
			const struct allowances *allowances,
			struct refactoring *refactoring, struct error *err);

#endif
