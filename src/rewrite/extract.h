#ifndef TF_REWRITE_EXTRACT_H
#define TF_REWRITE_EXTRACT_H

#include "base/rope.h"
#include "move/set.h"

/*
 * Add to `out` a new state of what `relocation` keeps, which was settled from
 * `moves` as an extract. It warns of edges and providers that are left behind.
 */
int state_extract(const struct moves *moves,
		  const struct relocation *relocation, struct rope *out,
		  struct error *err);

#endif
