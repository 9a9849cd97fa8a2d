#ifndef TF_CONVERT_ARGUMENT_H
#define TF_CONVERT_ARGUMENT_H

#include "convert/converter.h"

/*
 * Append the expression that gives the attribute at `path` its value, as code for
 * the counted block's own folder. For a call, the path starts inside the module.
 */
int write_argument(struct buf *out, const struct census *census,
		   const struct counting *counting,
		   const struct subject_path *path, struct error *err);

#endif
