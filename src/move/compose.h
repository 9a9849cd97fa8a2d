#ifndef TF_MOVE_COMPOSE_H
#define TF_MOVE_COMPOSE_H

#include "addr/addr.h"

/* Combines the move of a module with the moves of things inside it. */

/* The move of a module instance. */
struct module_move {
	/* `to` is final: it includes the moves of the modules around it. */
	const struct module *from, *to;
	/*
	 * The move of the nearest module around `from` that has one; or NULL.
	 */
	const struct module_move *outer;
};

/*
 * Whether `addr` is in `module`, at any depth, and is not that module itself.
 */
bool is_inside(const struct addr *addr, const struct module *module);

/* `addr`, which is in the module `from`, as it would be in `to`. */
struct addr rebase(struct arena *arena, struct addr addr,
		   const struct module *from, const struct module *to);

/*
 * Where the move of `source` to `target` ends, once the modules `around` the
 * source have moved too. If module.a becomes module.b, then module.a.t.x ends
 * at module.b.t.y whether its target is module.a.t.y or module.b.t.y. Any other
 * target, such as module.c.t.x, is taken as it stands.
 */
struct addr compose(struct arena *arena, const struct addr *source,
		    const struct addr *target,
		    const struct module_move *around);

#endif
