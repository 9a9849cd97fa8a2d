#ifndef TF_CONFIG_LITERALS_H
#define TF_CONFIG_LITERALS_H

#include "base/map.h"
#include "hcl/syntax.h"

/*
 * Many blocks may each ask about one long list or map that is written out. So such a
 * node has these as its `notes`, and no question has to go through all its items.
 */
struct literal {
	struct map members; /* of an object: the first value under each key */
	bool has_computed_key;
	bool is_constant; /* nothing in it refers to anything, or calls a function */
	struct map sorts;   /* what trace_type() has found of its parts */
	struct json *value; /* for spelled_value(), if it is constant */
};

/* Give `node` its notes, if it is a long tuple or object. */
void literal_index(struct arena *arena, struct hcl *node);

static inline struct literal *literal_of(const struct hcl *node)
{
	return node && (node->kind == HCL_TUPLE || node->kind == HCL_OBJECT)
		       ? node->notes
		       : NULL;
}

#endif
