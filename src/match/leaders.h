#ifndef TF_MATCH_LEADERS_H
#define TF_MATCH_LEADERS_H

#include "match/pair.h"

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

/* A leader that had the pair's old keys and has its new ones; or NULL. */
const struct node *index_leader(const struct pair *pair);

/* The same for the outermost key, where the lists inside are unchanged. */
const struct node *outer_leader(const struct pair *pair);

/* One that had its old keys, and whose new name ends as its own does; or NULL. */
const struct node *suffix_leader(const struct pair *pair);

/* Whether the pair keeps an index in a list in which some leader did not. */
bool list_has_slid(const struct pair *pair);

/* Whether a block that repeats like this new one, with whatever keys, slid or lost a label. */
bool source_has_changed(struct matcher *m, const struct block *block);

/* Whether one of its leaders keeps its keys, in another block that repeats like `block`. */
bool leader_keeps_keys(struct matcher *m, const struct node *before,
		       const struct block *block);

/* The hash of its name and of all its keys but the outermost. */
uint64_t inner_keys(const struct node *node);

#endif
