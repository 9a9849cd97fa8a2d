#ifndef TF_DIFF_CONTENT_H
#define TF_DIFF_CONTENT_H

#include "base/side.h"
#include "state/attributes.h"
#include "state/join.h"

/*
 * Compares the content of instances: everything that their objects store except
 * the key, the dependencies and the provider.
 */

/* One path that differs, such as tags.Name or @private. */
struct difference {
	struct str path;
	/* Only `with_values`: compact JSON, with secrets masked. */
	struct str before, after;
};

/*
 * The secrets of all the states being compared. Gathering them is slow, so
 * secrets_known() does it only when they are first needed.
 */
struct known_secrets {
	struct states states;
	struct secrets *gathered;
};

const struct secrets *secrets_known(struct arena *arena,
				    struct known_secrets *known);

/* Collects differences. Start with `found` zeroed. */
struct comparison {
	struct arena *arena, *scratch; /* for the results, and for the work */
	bool with_values;
	struct known_secrets *secrets;
	VEC(struct difference) found;
};

/* Append text that is equal for two instances exactly if their content is. */
void content_canonical(struct buf *out, struct arena *scratch,
		       const struct instance *instance);

/* Add the differences between two instances, their providers aside. */
void content_compare(struct comparison *c, const struct instance *before,
		     const struct instance *after);

/* Add the differences in lineage, outputs and unknown top-level members. */
void content_compare_states(struct comparison *c, const struct state *before,
			    const struct state *after);

/* Add a change of provider. */
void comparison_add_providers(struct comparison *c, const struct object *before,
			      const struct object *after);

#endif
