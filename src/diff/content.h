#ifndef TF_DIFF_CONTENT_H
#define TF_DIFF_CONTENT_H

#include "base/side.h"
#include "state/attributes.h"
#include "state/join.h"

/* Comparing what objects hold, apart from their place and dependencies. */

struct difference {
	struct str path;
	struct str before,
		after; /* if asked for: compact JSON, secrets masked */
};

/* The secrets of all the states at hand, which are gathered once something differs. */
struct known_secrets {
	struct states states;
	struct secrets *gathered;
};

const struct secrets *secrets_known(struct arena *arena,
				    struct known_secrets *known);

/* Start with `found` zeroed. */
struct comparison {
	struct arena *arena, *scratch; /* for the results, and for the work */
	bool with_values;
	struct known_secrets *secrets;
	VEC(struct difference) found;
};

/* Append text that is the same for two instances exactly if their content is. */
void content_canonical(struct buf *out, struct arena *scratch,
		       const struct instance *instance);

/* Add the differences between two instances, their providers aside. */
void content_compare(struct comparison *c, const struct instance *before,
		     const struct instance *after);

/* Add those between two states' lineages, outputs and unknown members. */
void content_compare_states(struct comparison *c, const struct state *before,
			    const struct state *after);

/* Add a change of provider, given as raw JSON. */
void comparison_add_providers(struct comparison *c, struct str before,
			      struct str after);

#endif
