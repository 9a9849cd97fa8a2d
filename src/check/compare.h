#ifndef TF_CHECK_COMPARE_H
#define TF_CHECK_COMPARE_H

#include "check/check.h"
#include "move/redirect.h"
#include "move/relocation.h"

/* How the plans before and after an edit of the code differ, other than by its moves. */
struct differences {
	struct findings
		added; /* a change that was pending already is no offence */
	struct findings
		lost; /* of the first plan: here, an offence is what is planned no more */
	const struct addr *
		unmoved; /* a target that the second plan does not have; or NULL */
	size_t pending;
};

struct edit_moves {
	const struct relocation
		*relocation; /* its state has the addresses of the first plan */
	const struct redirects *blocks; /* for what that state lacks */
};

int plans_compare(struct arena *arena, const struct plan *const plans[2],
		  const struct edit_moves *moves,
		  const struct allowances *allowances,
		  struct differences *differences, struct error *err);

#endif
