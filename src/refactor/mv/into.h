#ifndef TF_REFACTOR_MV_INTO_H
#define TF_REFACTOR_MV_INTO_H

#include "check/allow.h"
#include "refactor/refactoring.h"
#include "rule/rule.h"

/*
 * tfrekey mv --into: move the blocks that the rules select, or all blocks if
 * there is no rule, to the second root. The caller sets only the ends of
 * `transfer`. If the blocks have been moved already, `transfer->blocks` stays
 * empty.
 */
int into_as_refactoring(struct arena *arena, const struct config *config,
			struct rule *const *rules, size_t count,
			struct transfer *transfer,
			const struct allowances *allowances,
			struct refactoring *refactoring, struct error *err);

#endif
