#ifndef TF_MATCH_KINDS_H
#define TF_MATCH_KINDS_H

#include "match/facts.h"

/* The objects of one side and one type that have the same facts. */
struct kind {
	struct hashes facts;
	struct name_fact names[4];
	size_t name_count;
	bool has_text;
	struct nodes members;
	size_t free; /* members with no partner */
	VEC(struct kind *)
	agrees;		      /* the kinds of the other side that it fits */
	size_t free_opposite; /* their free members, as last counted */
};

/* How many objects within a scope have some trait, and the last of them. */
struct tally {
	size_t count;
	struct node *last;
};

/*
 * Give a kind to each object that may take part, link the old ones that hold
 * each other's ids, and pair with itself what cannot move.
 */
void kinds_build(struct matcher *m);

/* Whether every known value of `after` is one of `old`. */
bool agrees(const struct node *old, const struct node *after);

/* Whether both have a naming attribute of at most this rank, and it differs. */
bool names_differ(const struct node *old, const struct node *after,
		  unsigned rank);

/*
 * Among all the objects in a collection, module or family: the new ones of a
 * kind, or the old ones that fit it. Never NULL.
 */
const struct tally *tally_of_kind(struct matcher *m, const void *scope,
				  enum side side, const struct kind *kind);

/* The same for those with a name, in a module or, for NULL, anywhere. */
const struct tally *tally_of_name(struct matcher *m, const struct node *module,
				  enum side side, uint64_t fact);

#endif
