/* Turns the pairs into what is to be written about each old object. */
#ifndef TF_MATCH_OUTCOME_H
#define TF_MATCH_OUTCOME_H

#include "match/model.h"

/* What is to be written about one old object. */
struct outcome {
	const struct node *before;
	struct addr from, to;
	const struct module *with_module; /* see note_renamed_modules() */
	enum {
		OUTCOME_NONE,
		OUTCOME_MOVE,
		/* It will be destroyed, and must free its address first. */
		OUTCOME_PARK,
		/*
		 * A move that Terraform plans itself, but might drop once other
		 * moved blocks name the same resource or module.
		 */
		OUTCOME_SPELL_OUT,
	} kind;
	const char *doubt; /* NULL if it is sure */
	bool is_unmatched; /* it may be parked as well */
};

struct outcomes {
	struct outcome *all; /* one for each old object */
	size_t withheld;     /* forgotten objects that have a match */
};

/*
 * Turn the pairs into moves that can all be made at once. Pairs that the
 * options rule out are undone.
 */
struct outcomes outcomes_find(struct matcher *m);

/* Whether a new object is created, and no old one becomes it. */
bool is_created(const struct node *after);

/* What park() remembers between calls. Start with only `m` set. */
struct parking {
	struct matcher *m;
	struct map lists, places;
};

/*
 * A free address, past the end of its list, for an object that will be
 * destroyed and whose address another object takes. If web[1] moves to web[0],
 * the old web[0] is "parked" at web[1]. Objects parked from one module instance
 * stay together.
 */
struct addr park(struct parking *parking, const struct node *before);

/*
 * Set `with_module` where an object gets another name inside a module instance
 * that is renamed too. The module may have a moved block of its own for that
 * object, which a plan does not show. Terraform then rejects a second block
 * with the same target, but takes one that moves the whole module.
 */
void note_renamed_modules(struct matcher *m, struct outcome *all, size_t count);

#endif
