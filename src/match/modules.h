#ifndef TF_MATCH_MODULES_H
#define TF_MATCH_MODULES_H

#include "match/model.h"

/* Take a pair of objects as evidence for pairing the modules around them. */
void modules_vote(struct node *old, struct node *after);

/* What an old module instance becomes, by evidence or by default; or NULL. */
struct node *module_successor(struct matcher *m, const struct node *old);

/*
 * Whether two objects are of one resource block, given what their modules do.
 */
bool same_block(const struct node *old, const struct node *successor,
		const struct node *after);

#endif
