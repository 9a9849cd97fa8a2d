#ifndef TF_MATCH_BY_PLACE_H
#define TF_MATCH_BY_PLACE_H

#include "match/kinds.h"

/* What an old object's module, index and references say of where it goes. */
struct verdict {
	struct node *after; /* NULL if they say nothing, tie or conflict */
	const struct node *like;
	bool conflict;
	bool by_module, by_index, by_reference;
	bool by_piece; /* the references match less than its whole key */
	bool crossed;  /* it follows a leader that had another index, */
	bool rivalled; /* and following the same index would be possible too */
};

/*
 * With `drifted`, consider only its own block, but whatever the values there.
 */
struct verdict weigh_place(struct matcher *m, const struct node *old,
			   bool drifted);

#endif
