#ifndef TF_MOVE_REDIRECT_H
#define TF_MOVE_REDIRECT_H

#include "addr/addr.h"
#include "base/map.h"

/* Moved and removed blocks as Terraform follows them, with no state at hand. */

struct redirect {
	const struct module
		*home; /* the module that has the block, without keys */
	struct addr from;
	const struct addr *to; /* NULL for a removed block */
	void *context;
};

/* Start with `{ .by_source = { .arena = a } }`. */
struct redirects {
	struct map by_source;
	/* NULL, or told of each block that redirected() finds in an object's way. */
	void (*on_use)(void *context);
};

void redirects_add(struct redirects *redirects, struct redirect redirect);

/* Where the blocks take an instance of a resource or of a module, one after another. */
struct addr redirected(struct arena *arena, const struct redirects *redirects,
		       struct addr addr);

#endif
