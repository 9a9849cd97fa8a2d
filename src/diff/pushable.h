#ifndef TF_DIFF_PUSHABLE_H
#define TF_DIFF_PUSHABLE_H

#include "diff/survey.h"

/*
 * For a survey with nothing impure: refuse unless the serials, the dependencies
 * and the lineage of each new state are also fit for a push.
 */
int pushable_check(const struct survey *survey, struct error *err);

#endif
