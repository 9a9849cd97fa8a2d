#ifndef TF_CONVERT_USES_H
#define TF_CONVERT_USES_H

#include "convert/converter.h"

/* What a part of a member's own code needs of count.index. */
enum use {
	USE_NONE,
	USE_KEY,       /* it is the key's expression */
	USE_ITEM,      /* of the list */
	USE_MAP_VALUE, /* values(map)[count.index], where the key is the map's */
	USE_MEMBER,    /* the instance of a member that has the same key */
	USE_POSITION,
};

enum use use_of(struct converter *c, const struct member *member,
		const struct hcl *node);

/* Whether `node` takes the item that the group's key is made from. */
bool is_item(struct converter *c, const struct member *member,
	     const struct hcl *node);

/* Set the plainest form that serves all the member's uses, and warn if a position matters. */
void choose_form(struct converter *c, struct member *member);

#endif
