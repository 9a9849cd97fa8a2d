/* Builds the cache of a long tuple or object. See literals.h. */

#include "config/literals.h"

#include "config/config.h"

/* A literal gets a cache if it has more items than this. */
#define LONG_ENOUGH 16

bool is_constant(const struct hcl *root)
{
	static const char *const constants[] = { "true", "false", "null",
						 NULL };

	HCL_WALK (node, root)
		if (node->kind == HCL_CALL ||
		    (node->kind == HCL_NAME &&
		     !str_among(node->name, constants)))
			return false;
	return true;
}

void literal_index(struct arena *arena, struct hcl *node)
{
	struct literal *literal;

	if ((node->kind != HCL_TUPLE && node->kind != HCL_OBJECT) ||
	    !hcl_child(node, LONG_ENOUGH))
		return;
	node->notes = literal = NEW(arena, struct literal, 1);
	literal->members.arena = literal->types.arena = arena;
	literal->is_constant = is_constant(node);
	for (struct hcl *item = node->child; item && node->kind == HCL_OBJECT;
	     item = item->next) {
		struct str key = literal_text(arena, item->child);

		if (!key.ptr)
			literal->has_computed_key = true;
		else if (!map_get(&literal->members, key))
			map_put(&literal->members, key, item->child->next);
	}
}
