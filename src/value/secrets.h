#ifndef TF_VALUE_SECRETS_H
#define TF_VALUE_SECRETS_H

#include "base/map.h"
#include "json/tree.h"

/* Flags on the nodes of attribute trees. */
enum {
	VALUE_SECRET = 1,    /* never to be shown, nor anything inside it */
	VALUE_UNWRAPPED = 2, /* it was stored as {"value": ..., "type": ...} */
	VALUE_FLAT = 4,	     /* the root, if its members are attributes_flat */
};

/* Flag `value` and everything inside it as secret. */
void mark_secret(struct json *value);

/*
 * Flag what its name gives away. Terraform before 1.8 did not store the
 * providers' marks, so a state cannot be trusted to list its secrets.
 */
void mark_secrets_by_name(struct json *attributes, struct str resource_type);

/* Known secret values, to recognise their unmarked copies. */
struct secrets {
	struct map whole, by_start;
};

struct secrets secrets_new(struct arena *arena);

/* Remember the flagged strings and numbers within `value`. */
void secrets_gather(struct secrets *secrets, const struct json *value);

/* Whether `text` is a known secret, or has a long one in it. */
bool secrets_within(const struct secrets *secrets, struct str text);

/* Flag what secrets_within() holds for, and containers of nothing else. */
void secrets_mark_copies(const struct secrets *secrets, struct json *value);

#endif
