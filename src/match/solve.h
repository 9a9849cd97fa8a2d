#ifndef TF_MATCH_SOLVE_H
#define TF_MATCH_SOLVE_H

#include "match/model.h"

/* Read the plan and decide all that can be; false if the limit of work stopped it. */
bool solve(struct matcher *m);

#endif
