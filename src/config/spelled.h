#ifndef TF_CONFIG_SPELLED_H
#define TF_CONFIG_SPELLED_H

#include "config/follow.h"
#include "json/tree.h"

/*
 * Finds values that are written out ("spelled") in the code. Given
 *
 *   locals { zones = { prod = ["a", "b"] } }
 *
 * it finds ["a", "b"] for local.zones.prod. It follows locals, variables and
 * members, and computes nothing. Other values need a probe.
 */

struct spelled {
	/* The expression at which no more references could be followed. */
	const struct hcl *node;
	struct scope scope; /* of `node` */
	bool varies;	    /* a variable was followed */
	/*
	 * Set if a root's variable was followed, which -var or the environment
	 * may override.
	 */
	bool is_guess;
};

/* Follow `node` as far as possible. */
struct spelled spelled_find(struct arena *scratch, struct scope scope,
			    const struct hcl *node);

/*
 * The value of `spelled->node`, with null for each item that is computed; NULL
 * if the value itself is. This updates `varies` and `is_guess`.
 */
const struct json *spelled_value(struct arena *arena, struct spelled *spelled);

#endif
