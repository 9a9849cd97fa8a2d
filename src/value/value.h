#ifndef TF_VALUE_H
#define TF_VALUE_H

#include "json/outline.h"
#include "json/path.h"
#include "json/tree.h"

/*
 * The values of an object or an output, as a tree. Every part of such a tree
 * counts as secret until value/secrets.h has cleared it, so code that forgets
 * to ask shows nothing.
 */

/* The flags of a value. */
enum {
	VALUE_CLEARED = 1,	/* it may be shown, if all inside it may */
	VALUE_NAME_CLEARED = 2, /* so may its name or index */
	VALUE_SECRET = 4,    /* it must not be cleared, nor anything inside */
	VALUE_UNWRAPPED = 8, /* it was stored as {"value": ..., "type": ...} */
	VALUE_FLAT = 16,     /* the root, if its members are attributes_flat */
	VALUE_ONLY_REFERS =
		64,	    /* a secret by its name, whose copies are none */
	VALUE_UNKNOWN = 32, /* a plan will know it only after the apply */
};

/* What a document says of one object's values. Spans are scanned JSON. */
struct value_source {
	struct str raw; /* anything but an object counts as an empty one */
	enum {
		FORM_PLAIN,
		FORM_WRAPPED, /* a state's: dynamic values come with their type */
		FORM_FLAT,    /* of Terraform 0.11: {"tags.Name": "web"} */
	} form;
	struct str resource_type;
	struct str marked_paths; /* a state's sensitive_attributes */
	struct str masks[2]; /* or trees with `true` at each sensitive part */
	/* If the reading noticed them, where the telltale names in `raw` are. */
	const struct outline *noticed;
};

/* The tree in `scratch`, never NULL, with nothing cleared. */
struct json *value_parse(struct arena *scratch,
			 const struct value_source *source);

/* Replace each dynamic value inside `parent` with what it wraps. */
void value_unwrap(struct json *parent);

/* Set `flag` on `value` and on everything inside it. */
void value_flag(struct json *value, unsigned flag);

/*
 * The same for the parts that a sparse tree of booleans picks out. Members
 * that only the mask has are added, as null.
 */
void value_apply_mask(struct arena *scratch, struct json *value,
		      struct json *mask, unsigned flag);

enum lookup {
	LOOKUP_FOUND,
	LOOKUP_MISSING,
	LOOKUP_NULL,
	LOOKUP_NOT_SCALAR,
	LOOKUP_SECRET,
};

/* The scalar at `path`, cleared or not; NULL, with the reason, if none is. */
const struct json *value_find(struct arena *scratch, const struct json *root,
			      const struct path *path, enum lookup *why_not);

/*
 * A scalar as Terraform's tostring() would give it. `*text` is set only for
 * LOOKUP_FOUND, and so never to a secret.
 */
enum lookup value_text(struct arena *scratch, const struct json *value,
		       struct str *text);

/* The same text, secret or not, for comparing only; absent if no scalar. */
struct str value_private_text(struct arena *scratch, const struct json *value);

/* Whether `value` and every name and value inside it are cleared. */
bool value_may_be_shown(const struct json *value);

#endif
