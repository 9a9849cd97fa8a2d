/* --retype: objects of one type may become objects of another. */
#ifndef TF_MATCH_RETYPE_H
#define TF_MATCH_RETYPE_H

#include "match/model.h"

/* The type that `name` may become; itself if there is none. */
struct str type_after(const struct match_options *options, struct str name);

/* Whether the node's own type is the OLD of some --retype OLD=NEW. */
static inline bool is_of_old_type(const struct node *node)
{
	return !str_equal(node->addr.type, node->block->type->name);
}

/*
 * Give the attributes of such an object the names that the new type has for
 * them. An attribute that the new type lacks takes the only new name that
 * extends its own, or that its own extends: "triggers" becomes
 * "triggers_replace".
 */
void rename_attributes(struct arena *scratch, const struct node *node,
		       struct json *values);

#endif
