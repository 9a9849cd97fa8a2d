#ifndef TF_MATCH_CANDIDATES_H
#define TF_MATCH_CANDIDATES_H

#include "match/kinds.h"

/* The objects left over on each side, by block and by type. */
struct leftovers {
	struct matcher *m;
	struct map lists;
};

/* Whether the plan still destroys or creates it, for want of a partner. */
bool is_left_over(const struct node *object, enum side side);

struct leftovers leftovers_index(struct matcher *m);

/* Append the "candidates" member for an object that is left over. */
void leftovers_write_candidates(struct buf *out, struct leftovers *leftovers,
				const struct node *object, enum side side);

/*
 * Append the "changed" member for a pair; with `always`, even if it is empty.
 */
void write_changed(struct buf *out, struct matcher *m, const struct node *old,
		   const struct node *after, bool always);

#endif
