/* The steps from the pairs to the records. */
#ifndef TF_MATCH_OUTCOME_H
#define TF_MATCH_OUTCOME_H

#include "match/model.h"
#include "value/walk.h"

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
};

/*
 * Fill in the matcher's `outcomes` with moves that can all be made at once, and
 * set `is_left_over` on the unmatched objects. Pairs that the options rule out
 * are undone. Returns how many of those were of forgotten objects.
 */
size_t outcomes_find(struct matcher *m);

/*
 * A free address, past the end of its list, for an object that will be
 * destroyed and whose address another object takes. If web[1] moves to web[0],
 * the old web[0] is "parked" at web[1]. Objects parked from one module instance
 * stay together.
 */
struct addr park(struct matcher *m, const struct node *before);

/*
 * Set `with_module` where an object gets another name inside a module instance
 * that is renamed too. The module may have a moved block of its own for that
 * object, which a plan does not show. Terraform then rejects a second block
 * with the same target, but takes one that moves the whole module.
 */
void note_renamed_modules(struct matcher *m);

/*
 * In leftovers.c: the unmatched objects on the other side that are most like
 * `node`, in the scratch arena.
 */
struct nodes nearest_to(struct matcher *m, const struct node *node);

/*
 * Also there: where the known values of the two differ, in the scratch arena.
 * No path is secret.
 */
struct paths paths_that_differ(struct matcher *m, const struct node *before,
			       const struct node *after);

/* The secrets of the whole plan, which are gathered when first needed. */
const struct secrets *all_secrets(struct matcher *m);

/*
 * Make the records in `arena`, in the order of `state list`, and count them. In
 * report.c.
 */
struct match_totals report(struct matcher *m, struct arena *arena,
			   struct changes *records);

#endif
