#ifndef TF_VERIFY_GUARD_H
#define TF_VERIFY_GUARD_H

#include "check/allow.h"
#include "match/match.h"

/* The guard of a pull request: does its plan lose what a move would save? */

struct guard_options {
	struct match_options match;
	struct allowances allowances;
	bool is_strict; /* any object that is destroyed or replaced fails it */
};

/* One root to judge. */
struct guarded {
	const struct plan *plan;
	const char *directory;
	bool is_named; /* in the report's heading, as one of several */
};

/*
 * Append a report in Markdown, which has addresses and no values. `between` has
 * the records of match_across() if several roots are checked. Gives 1 for a
 * failure and 0 for a pass.
 */
int guard_judge(struct buf *report, struct guarded root,
		const struct changes *between,
		const struct guard_options *options, struct error *err);

#endif
