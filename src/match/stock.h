#ifndef TF_MATCH_STOCK_H
#define TF_MATCH_STOCK_H

#include "match/model.h"

/* The new objects that are still free, to tell when an old one has none left. */

void stocks_fill(struct matcher *m);
void stock_remove(struct node *after);

/* The free ones of its type that are named as it is; it must be free too. */
const struct nodes *stock_beside(const struct node *after);

/*
 * Whether every free new object of its type is vetoed. If not, or if there are
 * too many to try, `before` watches one that it may yet become.
 */
bool has_no_candidate(struct matcher *m, struct node *before);

#endif
