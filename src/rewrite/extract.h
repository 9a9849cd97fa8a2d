#ifndef TF_REWRITE_EXTRACT_H
#define TF_REWRITE_EXTRACT_H

#include "base/rope.h"
#include "move/set.h"

/* tfstate-extract: a new state with some of the objects of another. */

/*
 * Add to `out` a new state with what `relocation` keeps, which must have been
 * settled from `moves` with `is_extract` set. Warns of dependencies and
 * provider configurations that stay behind.
 */
int state_extract(const struct moves *moves,
		  const struct relocation *relocation, struct rope *out,
		  struct error *err);

#endif
