#ifndef TF_VALUE_H
#define TF_VALUE_H

#include "json/outline.h"
#include "json/path.h"
#include "json/tree.h"

/*
 * The attributes of an object, or the value of an output, as a JSON tree.
 *
 * Every node of such a tree counts as secret until secrets_clear() of
 * value/secrets.h has "cleared" it, that is, judged it safe to show. So code
 * that forgets to ask shows nothing.
 */

/* The bits of `flags` in the nodes of such a tree. */
enum {
	/*
	 * The node is no secret. The members of a container are judged
	 * separately.
	 */
	VALUE_CLEARED = 1,
	/* The node's name or index in its parent is no secret. */
	VALUE_NAME_CLEARED = 2,
	/* Neither the node nor anything inside it may ever be cleared. */
	VALUE_SECRET = 4,
	/* The state stored the node as {"value": ..., "type": ...}. */
	VALUE_UNWRAPPED = 8,
	/* Set on the root if its members come from attributes_flat. */
	VALUE_FLAT = 16,
	/*
	 * With VALUE_SECRET: the node is hidden for its attribute's name, but
	 * probably only names a secret. The same text elsewhere may be shown.
	 */
	VALUE_REFERENCE = 64,
	/* In a plan: known only after the apply. */
	VALUE_UNKNOWN = 32,
};

/*
 * Where a state or plan has one object's values, and which of them Terraform
 * marks as sensitive. Each span is JSON that has been checked already.
 */
struct value_source {
	/* The values. Anything but a JSON object counts as an empty object. */
	struct str raw;
	enum {
		FORM_PLAIN,
		/* In a state, dynamic values come with their type. */
		FORM_WRAPPED,
		/* As Terraform 0.11 wrote them: {"tags.Name": "web"}. */
		FORM_FLAT,
	} form;
	struct str resource_type;
	struct str marked_paths; /* a state's sensitive_attributes */
	/*
	 * For a plan or `show -json`: trees with `true` at each sensitive part.
	 */
	struct str masks[2];
	/*
	 * The places in `raw` whose names pass may_name_secret(), or NULL if
	 * the reading did not note them. See secrets_surely_clear().
	 */
	const struct outline *noticed;
};

/* Parse the values into `scratch`. Never NULL, and nothing is cleared yet. */
struct json *value_parse(struct arena *scratch,
			 const struct value_source *source);

/*
 * Replace each dynamic value inside `parent` with what it wraps:
 * {"value": "web", "type": "string"} becomes "web".
 */
void value_unwrap(struct json *parent);

/* Set `flag`, and unset VALUE_REFERENCE, on `value` and all inside it. */
void value_flag(struct json *value, unsigned flag);

/*
 * Call value_flag() on the parts of `value` for which `mask` has `true`. A mask
 * is a tree such as a plan's after_unknown: {"tags": {"Name": true}}. A member
 * that is true in the mask and missing from `value` is added, as null. The
 * members of both trees may get sorted.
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

/*
 * The scalar at `path`, secret or not. If there is none, return NULL and give
 * the reason in `*why_not`.
 */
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
