#ifndef TF_DIFF_PUSHABLE_H
#define TF_DIFF_PUSHABLE_H

#include "diff/survey.h"

/* The checks that tfstate-diff --pushable adds to those of --check. */

/*
 * Refuse unless the serial, the lineage and the dependencies of each new state
 * are fit for a push. The survey's `impure` must be 0.
 */
int pushable_check(const struct survey *survey, struct error *err);

#endif
