#ifndef TF_VERIFY_FIND_H
#define TF_VERIFY_FIND_H

#include "verify/questions.h"
#include "verify/verify.h"

/*
 * For code that was edited by hand: find the moves of each root that the edit
 * reaches by the rounds of migrate/search.c, plan once more with their moved
 * blocks, and write those. `*open` counts the moves that stay assumed.
 * Otherwise this is like verify().
 */
int find(struct runner *runner, const struct config *config,
	 const struct verify_options *options, struct asker asker, size_t *open,
	 struct error *err);

#endif
