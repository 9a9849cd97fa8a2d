#ifndef TF_DIFF_CONTENT_H
#define TF_DIFF_CONTENT_H

#include "base/vec.h"
#include "state/attributes.h"

/*
 * Comparing what objects hold, apart from their place and their dependencies.
 */

struct difference {
	struct str path;
	/* compact JSON, secrets masked; set if asked for */
	struct str before, after;
};

struct comparison {
	struct arena *arena, *scratch; /* for the results, and for the work */
	const struct secrets *secrets; /* if not NULL, keep the values too */
	VEC(struct difference) found;
	struct buf path;
};

/*
 * Append text that is the same for two instances exactly if their content is.
 */
void content_canonical(struct buf *out, struct arena *scratch,
		       const struct instance *instance);

/* Add the differences between two instances, their providers aside. */
void content_compare(struct comparison *c, const struct instance *before,
		     const struct instance *after);

/* Add the differences between what two states hold beside their resources. */
void content_compare_states(struct comparison *c, const struct state *before,
			    const struct state *after);

/* Add a difference between two raw values that are no secret. */
void comparison_add(struct comparison *c, struct str path, struct str before,
		    struct str after);

#endif
