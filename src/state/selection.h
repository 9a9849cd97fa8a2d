#ifndef TF_STATE_SELECTION_H
#define TF_STATE_SELECTION_H

#include "state/join.h"
#include "state/subject.h"

/* Finds the subjects of a state that selectors name. */

/*
 * A cache for many searches in one state. Selectors that differ only in their
 * literal parts share an index, so thousands of them cost about as much as one.
 * Start with the first two members set, and the rest zeroed.
 */
struct selection {
	struct arena *arena;
	const struct state *state;
	struct map by_shape;
};

/*
 * Add the subjects that `selector` names to `found`, in the order of
 * `state list`. With `anywhere`, a selector of resources that spells no module
 * names them in every module.
 */
int select_subjects(struct selection *selection,
		    const struct selector *selector, bool anywhere,
		    struct subjects *found, struct error *err);

/*
 * The same without `anywhere`. Unless `missing_ok`, refuse a selector that
 * names nothing.
 */
int select_or_refuse(struct selection *selection,
		     const struct selector *selector, bool missing_ok,
		     struct subjects *found, struct error *err);

/*
 * Add each resource instance that a selector names, or that is inside a module
 * that a selector names, in the order of `state list`.
 */
int select_instances(struct arena *arena, const struct state *state,
		     const struct selector *selectors, size_t count,
		     struct instances *found, struct error *err);

#endif
