#ifndef TF_REFACTOR_BORDER_BORDER_H
#define TF_REFACTOR_BORDER_BORDER_H

#include "check/allow.h"
#include "refactor/editor.h"

/* Blocks that go from one module to another. crossing.h says how. */

struct passenger {
	const char *spelling; /* in the module where it is */
	struct str name;      /* that it is to have in the end */
};

VEC_TYPE(passengers, struct passenger);

/*
 * Take the blocks out of and into modules, one at a time, until they are in `to`. Both
 * paths start at the first root. A module that is missing is made, in `directory` if that is not NULL.
 */
int blocks_travel(struct editor *e, struct passengers *passengers,
		  const struct module *from, const struct module *to,
		  const char *directory);

/* Put a module's code in place of its call, and add the moves. */
int module_dissolve(struct editor *e, const struct declaration *call);

/*
 * Take the blocks from the first root of the transfer to the second. The allowances
 * say which outputs may leave although a third root may read them.
 */
int blocks_change_root(struct editor *e, const struct declarations *blocks,
		       const struct transfer *transfer,
		       const struct allowances *allowances);

#endif
