#ifndef TF_MATCH_PAIR_H
#define TF_MATCH_PAIR_H

#include "match/compare.h"
#include "match/refers.h"

/* An old object and a new one, weighed against the pairs that have been made. */
struct pair {
	struct matcher *m;
	struct node *before, *after;
	struct likeness values;
	bool is_vetoed; /* they cannot be one object; what follows is then not set */
	/* What the new side says of the references between it and paired objects. */
	enum answer best, worst;
	size_t firm_links;	   /* how many are more than likely */
	const struct node *linked; /* the other end of the best */
	bool follows_a_move; /* a firm one is from a user, or to an object that moves */
	bool has_sure_link; /* and that pair is sure */
	bool has_sure_key; /* it holds, by a key, an object whose pair is sure */
	bool has_hidden_target; /* it held one of several, and the plan does not show which it will */
	bool is_waiting; /* it holds an object that is still to be paired */
	/* The innermost of the old one's that leads to the new one. */
	const struct scope *scope;
};

struct pair pair_weigh(struct matcher *m, struct node *before,
		       struct node *after);

/* Make the two partners. */
void pair_make(struct matcher *m, struct node *before, struct node *after);

/* Pair the module instances that stay, and those of the pairs that are settled. */
void scopes_pair(struct matcher *m);

/* Whether it has the same address inside a module instance that is paired. */
bool follows_module(const struct pair *pair);

/* Whether a member would leave a collection that lives on, and another join one. */
bool swaps_members(const struct pair *pair);

/* A paired object in another block that had the same keys, and got the same; or NULL. */
const struct node *leader_of(const struct pair *pair);

/* Let others follow a pair that is more than a guess. */
void leader_add(struct matcher *m, struct node *before);

#endif
