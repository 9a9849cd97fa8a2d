#ifndef TF_REFACTOR_CONVERT_ARGUMENT_H
#define TF_REFACTOR_CONVERT_ARGUMENT_H

#include "refactor/convert/census.h"
#include "state/subject.h"

/* Append the expression that gives an attribute its value, as the counted block's module could write it. */
int write_argument(struct buf *out, const struct census *census,
		   const struct counting *counting,
		   const struct subject_path *path, bool reads_state,
		   struct error *err);

#endif
