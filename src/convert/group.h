#ifndef TF_CONVERT_GROUP_H
#define TF_CONVERT_GROUP_H

#include "convert/converter.h"

struct converter *converter_new(struct arena *arena, struct census *census,
				struct error *err);

/*
 * Make `block` a leader, with the key of `action` or else the best that its code
 * offers, and gather its followers. The group is added even if it is refused.
 */
int group_add(struct converter *c, const struct declaration *block,
	      struct rule_text action);

/* Add a follower that the code alone does not show to be one. */
int group_join(struct converter *c, struct group *group,
	       const struct declaration *block);

/* Refuse what cannot be edited safely, and warn of what nearly follows. */
int group_check(struct converter *c, const struct group *group);

#endif
