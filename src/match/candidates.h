/*
 * Which objects are weighed against each other. In a small type, all are. In a
 * large type that would be quadratic, so each object is filed in buckets, such
 * as one for its name and one for each paired object that it refers to. It is
 * then weighed only against objects that share a bucket with it.
 */
#ifndef TF_MATCH_CANDIDATES_H
#define TF_MATCH_CANDIDATES_H

#include "match/model.h"

/*
 * A type with more objects on one side is large, and a bucket with more is not
 * used.
 */
#define MAX_ALIKE 32

/* What the objects in a bucket have in common. These are bits of a mask. */
enum bucket_kind {
	BY_NAME = 1,
	BY_LINK = 2,
	BY_MODULE = 4,
	BY_VALUE = 8,
	BY_ADDRESS = 16,    /* its words, its keys, or a leader's */
	BY_BEING_FREE = 32, /* if few enough of its type are still undecided */
};

/*
 * Bring the buckets of those kinds up to date with the pairs. This resets the
 * scratch arena.
 */
void candidates_update(struct matcher *m, unsigned kinds);

/*
 * The objects on the other side that `node` should be weighed against, paired
 * or not. The list may be in the scratch arena.
 */
struct nodes candidates_of(struct matcher *m, const struct node *node,
			   unsigned kinds);

#endif
