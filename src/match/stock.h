#ifndef TF_MATCH_STOCK_H
#define TF_MATCH_STOCK_H

#include "match/model.h"

/* The new objects that are still free, to tell when an old one has none left. */

void stocks_fill(struct matcher *m);
void stock_remove(struct node *after);

/* The free ones of its type that are named as it is; it must be free too. */
const struct nodes *stock_beside(const struct node *after);

/*
 * Whether some free new object is not vetoed; if so, `before` watches it. Ask of
 * the neighbours by name and by link first: the stock leaves out what only they
 * can be. With too many to try there, the answer is yes.
 */
bool may_become_a_neighbour(struct matcher *m, struct node *before,
			    enum tier tier);
bool may_become_one_in_stock(struct matcher *m, struct node *before);

#endif
