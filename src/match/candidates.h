#ifndef TF_MATCH_CANDIDATES_H
#define TF_MATCH_CANDIDATES_H

#include "match/model.h"

/*
 * Which objects are weighed against each other. In a small type, all are. In a large one
 * that would be quadratic, so each object is filed under signs, such as its name or a
 * paired object that it refers to, and meets only those that share one.
 */

/* A type with more objects is large, and a sign that more of one side share is not used. */
#define MAX_ALIKE 32

enum sign_kind {
	BY_NAME = 1,
	BY_LINK = 2,
	BY_MODULE = 4,
	BY_VALUE = 8,
	BY_ADDRESS = 16,    /* its words, its keys, or a leader's */
	BY_BEING_FREE = 32, /* if few enough of its type are still undecided */
};

/* Bring the signs of those kinds up to date with the pairs. This resets the scratch arena. */
void candidates_update(struct matcher *m, unsigned kinds);

/* The objects on the other side, paired or not, in the scratch arena. */
struct nodes candidates_of(struct matcher *m, const struct node *node,
			   unsigned kinds);

#endif
