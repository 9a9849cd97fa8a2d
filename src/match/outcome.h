#ifndef TF_MATCH_OUTCOME_H
#define TF_MATCH_OUTCOME_H

#include "match/model.h"

/* What is to be written about one old object. */
struct outcome {
	const struct node *before;
	struct addr from, to;
	const struct module *with_module; /* see below */
	enum {
		OUTCOME_NONE,
		OUTCOME_MOVE,
		OUTCOME_PARK, /* it steps aside, for one that takes its address */
		OUTCOME_SPELL_OUT, /* a move that Terraform would make, but might give up */
	} kind;
	const char *doubt; /* NULL if it is sure */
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

/* Start with only `m` set. */
struct parking {
	struct matcher *m;
	struct map lists, places;
};

/*
 * A free address for a doomed object whose own is taken: past the end of its
 * list. What is parked from one module instance stays together.
 */
struct addr park(struct parking *parking, const struct node *before);

/*
 * Set `with_module` where an object gets another name inside a module instance that
 * is renamed too. The module may have a moved block of its own for that object,
 * which a plan does not show. Terraform then rejects a second block with the same
 * target, but takes one that moves the whole module.
 */
void note_renamed_modules(struct matcher *m, struct outcome *all, size_t count);

#endif
