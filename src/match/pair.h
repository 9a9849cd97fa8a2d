/*
 * Gathers the evidence for and against one pair, for the rules and the doubts
 * to judge; and records the pairs that are made.
 */
#ifndef TF_MATCH_PAIR_H
#define TF_MATCH_PAIR_H

#include "match/compare.h"
#include "match/refers.h"

/*
 * An old object and a new one, weighed against the pairs that have been made.
 */
struct pair {
	struct matcher *m;
	struct node *before, *after;
	struct likeness values;
	/* They cannot be one object. The fields on links may then be unset. */
	bool is_vetoed;
	/*
	 * What the new side says of the references between it and paired
	 * objects.
	 */
	enum answer best, worst;
	/* How many of those answers are better than REFERS_LIKELY. */
	size_t firm_links;
	/* The old object at the other end of the best link. */
	const struct node *linked;
	/* A firm link comes from a user, or leads to an object that moves. */
	bool follows_a_move;
	/* For some such link, the pair at the other end is sure. */
	bool has_sure_link;
	/* It refers by key, as in subnet[each.key], to a sure move's object. */
	bool has_sure_key;
	/*
	 * It held one of a block's several instances, and the plan does not
	 * show that it will hold the same one.
	 */
	bool has_hidden_target;
	bool is_waiting; /* it holds an object that is still to be paired */
	/*
	 * The innermost module instance around `before` whose counterpart
	 * contains `after`; else the root module.
	 */
	const struct scope *scope;
};

struct pair pair_weigh(struct matcher *m, struct node *before,
		       struct node *after);

/* Make the two partners. */
void pair_make(struct matcher *m, struct node *before, struct node *after);

/*
 * Pair the module instances that stay, and those of the pairs that are settled.
 */
void scopes_pair(struct matcher *m);

/*
 * Whether the object keeps its address relative to a module instance that is
 * paired, as from module.a.t.x to module.b.t.x.
 */
bool follows_module(const struct pair *pair);

/*
 * Whether the pair may really be one instance removed and another added:
 * user["ann"] and user["bob"] of a block that stays, or instances of two blocks
 * that both stay.
 */
bool swaps_members(const struct pair *pair);

/*
 * A paired object in another block that had the same keys, and got the same; or
 * NULL.
 */
const struct node *leader_of(const struct pair *pair);

/* Offer the pair of `before` to leader_of(). It must be more than a guess. */
void leader_add(struct matcher *m, struct node *before);

#endif
