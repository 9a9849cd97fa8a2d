#ifndef TF_MATCH_LEADERS_H
#define TF_MATCH_LEADERS_H

#include "match/model.h"

/*
 * A paired object leads the old objects that had its keys, in blocks that had
 * its block's set of keys: they may have been counted in step with it.
 */
struct following {
	struct nodes followers;
	struct nodes leaders; /* a few of each kind */
	bool has_slid;	      /* one of them moves within its list */
	bool is_crowded;      /* there are too many kinds to weigh */
};

struct following *following_of(struct matcher *m, const struct node *before);

/* The same for its outermost key alone, if it has several. */
struct following *outer_following_of(struct matcher *m,
				     const struct node *before);

/* Add a paired old object as a leader; false if it tells nothing new. */
bool leader_add(struct matcher *m, struct node *leader);

#endif
