#ifndef TF_CHECK_COMPARE_H
#define TF_CHECK_COMPARE_H

#include "check/check.h"
#include "move/redirect.h"
#include "move/relocation.h"

/*
 * Compares the plans from before and after an edit of the code. The edit is
 * harmless if they have the same changes, apart from its moves.
 */

struct differences {
	/*
	 * The findings of the second plan. A change that the first plan had too
	 * is no offence.
	 */
	struct findings added;
	/*
	 * The findings of the first plan. Here an offence is a change that the
	 * second plan no longer has.
	 */
	struct findings lost;
	/* A target of a move that the second plan does not have; or NULL. */
	const struct addr *unmoved;
	/* How many changes both plans have. */
	size_t pending;
};

/* The moves that the edit makes. */
struct edit_moves {
	/* The moves of a state that has the addresses of the first plan. */
	const struct relocation *relocation;
	/* The moved blocks, for instances that the relocation does not move. */
	const struct redirects *blocks;
};

/* `plans` is indexed by BEFORE and AFTER. Fails if check_plan() does. */
int plans_compare(struct arena *arena, const struct plan *const plans[2],
		  const struct edit_moves *moves,
		  const struct allowances *allowances,
		  struct differences *differences, struct error *err);

#endif
