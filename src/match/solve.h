#ifndef TF_MATCH_SOLVE_H
#define TF_MATCH_SOLVE_H

#include "match/model.h"

/*
 * Pair objects until no evidence adds a pair. The strongest kind goes first,
 * and each pass decides for all objects at once, so their order has no say.
 */
void solve(struct matcher *m);

#endif
