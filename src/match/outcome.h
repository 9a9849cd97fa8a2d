#ifndef TF_MATCH_OUTCOME_H
#define TF_MATCH_OUTCOME_H

#include "match/model.h"

/* What is to be written about one old object. */
struct outcome {
	const struct node *before;
	struct addr from, to;
	const struct module *with_module; /* see renamed.h */
	enum {
		OUTCOME_NONE,
		OUTCOME_MOVE,
		OUTCOME_PARK, /* it steps aside, for one that takes its address */
		OUTCOME_SPELL_OUT, /* a move that Terraform would make, but might give up */
	} kind;
	bool is_assumed;
	bool is_unmatched; /* it may be parked as well */
};

struct outcomes {
	struct outcome *all; /* one for each old object */
	size_t withheld;     /* forgotten objects that have a match */
};

/*
 * Turn the pairs into moves that can all be made at once. Pairs that the options
 * rule out are undone.
 */
struct outcomes outcomes_find(struct matcher *m);

/* Whether a new object is created, and no old one becomes it. */
bool is_created(const struct node *after);

#endif
