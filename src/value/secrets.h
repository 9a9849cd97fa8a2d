#ifndef TF_VALUE_SECRETS_H
#define TF_VALUE_SECRETS_H

#include "base/lexicon.h"
#include "value/value.h"

/*
 * The one judge of what may be shown. A value is secret if Terraform marks it
 * (marks.h), if its name gives it away (secret_names.h), if its text does
 * (secret_text.h), or if it holds a copy of a marked or named one.
 */

/* Secrets of other objects, to recognise their copies. */
struct secrets {
	struct lexicon texts;
	bool is_gathered; /* for an owner who gathers them late */
};

struct secrets *secrets_new(struct arena *arena);

/* Add the secrets of `root`, which is the source's tree. */
void secrets_gather(struct secrets *secrets, struct arena *scratch,
		    const struct value_source *source, struct json *root);

/* Add only those that Terraform marks. */
void secrets_gather_marked(struct secrets *secrets, struct arena *scratch,
			   const struct value_source *source);

/*
 * Clear all of `root`, the source's tree, that is no secret. `others` may be
 * NULL. Parts on which the caller has set VALUE_SECRET count as marked.
 */
void secrets_clear(const struct secrets *others, struct arena *scratch,
		   const struct value_source *source, struct json *root);

/*
 * secrets_clear() needs the whole tree, since any part may be a copy of any
 * other. This is true if it would clear `scalar`, a part that was parsed alone,
 * and false if only the whole tree can tell.
 */
bool secrets_surely_clear(const struct secrets *others, struct arena *scratch,
			  const struct value_source *source,
			  const struct json *scalar);

#endif
