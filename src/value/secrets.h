#ifndef TF_VALUE_SECRETS_H
#define TF_VALUE_SECRETS_H

#include "base/lexicon.h"
#include "value/value.h"

/*
 * Decides which values may be shown; no other code does. A value is secret if
 * Terraform marks it (marks.h), if its name gives it away (secret_names.h), if
 * its text does (secret_text.h), or if it holds a copy of a marked or named
 * secret.
 */

/* Secrets of other objects, to recognise their copies. */
struct secrets {
	struct lexicon texts;
	/* Set by an owner that fills the set only when it is first needed. */
	bool is_gathered;
};

struct secrets *secrets_new(struct arena *arena);

/*
 * Add the secrets in `root`, the tree of `source`. This flags them in `root`.
 */
void secrets_gather(struct secrets *secrets, struct arena *scratch,
		    const struct value_source *source, struct json *root);

/* Add only the values that Terraform marks as sensitive. */
void secrets_gather_marked(struct secrets *secrets, struct arena *scratch,
			   const struct value_source *source);

/*
 * Set VALUE_CLEARED and VALUE_NAME_CLEARED on all in `root`, the tree of
 * `source`, that may be shown. `others` has the secrets of other objects, and
 * may be NULL. Parts on which the caller has set VALUE_SECRET count as marked.
 */
void secrets_clear(const struct secrets *others, struct arena *scratch,
		   const struct value_source *source, struct json *root);

/*
 * A shortcut that saves parsing a whole object. secrets_clear() needs the whole
 * tree, since any value may be a copy of any other. Given one `scalar` that was
 * parsed alone, this returns true if secrets_clear() would clear it, and false
 * if only the whole tree can tell.
 */
bool secrets_surely_clear(const struct secrets *others, struct arena *scratch,
			  const struct value_source *source,
			  const struct json *scalar);

#endif
