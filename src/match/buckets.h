#ifndef TF_MATCH_BUCKETS_H
#define TF_MATCH_BUCKETS_H

#include "match/rules.h"

/*
 * Objects with one sign share a bucket, and only they are weighed against each
 * other. A crowded bucket is not looked into. Its members are filed again, more
 * narrowly: by paired module, by linked partner, and by the name of the block.
 */

enum narrowing {
	NARROWED_BY_MODULE = 1,
	NARROWED_BY_LINK = 2,
	NARROWED_BY_NAME = 4,
};

struct membership {
	struct bucket *bucket;
	enum tier tier;
	unsigned narrowing;
};

/* The rule after `rule` that the options allow, starting from NULL; or NULL. */
const struct rule *next_rule(const struct matcher *m, const struct rule *rule);

/* Note the shapes of the new objects, which some signs are made of. */
void find_shapes(struct matcher *m);

/* File the node under its signs of today. Others that this crowds are added to `again`. */
void sign_node(struct matcher *m, struct node *node, enum tier tier,
	       struct nodes *again);

/* Those on the other side that share a bucket of that tier, in the scratch arena. */
struct nodes neighbours_of(struct matcher *m, const struct node *node,
			   enum tier tier);

/* The narrowings under which two nodes share a bucket: a bit for each set of them. */
unsigned shared_narrowings(const struct node *a, const struct node *b,
			   enum tier tier);

/* Whether a sign of that tier is too common for all its holders to be weighed. */
static inline bool is_in_a_crowd(const struct node *node, enum tier tier)
{
	return node->crowded_in >> tier & 1;
}

#endif
