#ifndef TF_MOVE_REDIRECT_H
#define TF_MOVE_REDIRECT_H

#include "addr/addr.h"
#include "base/map.h"

/* Follows moved and removed blocks as Terraform does, with no state at hand. */

/* One moved or removed block. Its addresses are relative to `home`. */
struct redirect {
	/* The module that has the block, without keys. */
	const struct module *home;
	struct addr from;
	const struct addr *to; /* NULL for a removed block */
	/* Passed to `on_use`. */
	void *context;
};

/* Start with `{ .by_source = { .arena = a } }`. */
struct redirects {
	struct map by_source;
	/* If not NULL, redirected() calls it for each block that applies. */
	void (*on_use)(void *context);
};

void redirects_add(struct redirects *redirects, struct redirect redirect);

/*
 * The address that a resource instance or module instance ends at, after every
 * chain of moved blocks. It is `addr` itself if none applies.
 */
struct addr redirected(struct arena *arena, const struct redirects *redirects,
		       struct addr addr);

#endif
