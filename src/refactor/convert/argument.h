/* From an attribute path of --by to the code that sets that attribute. */
#ifndef TF_REFACTOR_CONVERT_ARGUMENT_H
#define TF_REFACTOR_CONVERT_ARGUMENT_H

#include "refactor/convert/census.h"
#include "state/subject.h"

/*
 * Append the expression that sets the attribute at `path`, in terms of the
 * counted block's module. For tags.Name and
 *
 *   tags = { Name = "web-${count.index}" }
 *
 * that is "web-${count.index}". With `reads_state`, refuses an attribute under
 * ignore_changes.
 */
int write_argument(struct buf *out, const struct census *census,
		   const struct counting *counting,
		   const struct subject_path *path, bool reads_state,
		   struct error *err);

#endif
