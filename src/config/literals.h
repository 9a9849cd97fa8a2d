#ifndef TF_CONFIG_LITERALS_H
#define TF_CONFIG_LITERALS_H

#include "base/map.h"
#include "hcl/syntax.h"

/*
 * A cache for long literal lists and maps. Many blocks may ask about the same
 * one, and going through its items each time would be quadratic. So a long
 * tuple or object has a `struct literal` as its node's `notes`.
 */
struct literal {
	struct map members; /* of an object: the first value under each key */
	bool has_computed_key;
	/* Set if the literal has no reference and no function call. */
	bool is_constant;
	/* The answers of trace_type(), by the part that was asked about. */
	struct map types;
	struct json *value; /* for spelled_value(), if it is constant */
};

/* Whether `root` has no reference and no function call. */
bool is_constant(const struct hcl *root);

/* Give `node` its notes, if it is a long tuple or object. */
void literal_index(struct arena *arena, struct hcl *node);

/* The cache of `node`; NULL if it has none. */
static inline struct literal *literal_of(const struct hcl *node)
{
	return node && (node->kind == HCL_TUPLE || node->kind == HCL_OBJECT)
		       ? node->notes
		       : NULL;
}

#endif
