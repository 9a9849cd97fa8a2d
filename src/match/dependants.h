#ifndef TF_MATCH_DEPENDANTS_H
#define TF_MATCH_DEPENDANTS_H

#include "match/model.h"

/*
 * The state says which blocks each object depended on, directly or not. That shows a
 * use which leaves no link, as of a hash or of a short number. Fill in `dependants` and
 * `dependencies`, where the block that is used has something undecided.
 */
void dependants_find(struct matcher *m);

/* Whether an object of the old block `user` depended on the old block `used`. */
bool depended_on(const struct matcher *m, const struct block *user,
		 const struct block *used);

#endif
