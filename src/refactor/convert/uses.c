/*
 * Finds each count.index in a group's blocks, and what it is for: to pick the
 * item, to make the key, or as a number. Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "hcl/write.h"

/* Whether `node` computes only with count.index, numbers and the length. */
static bool is_arithmetic(const struct conversion *v, const struct group *group,
			  const struct hcl *node)
{
	static const char *const operations[] = { "+",	 "-",	 "*",	  "/",
						  "%",	 "ceil", "floor", "max",
						  "min", NULL };

	node = hcl_unwrap(node);
	if (node->kind == HCL_NUMBER || hcl_is_pair(node, "count", "index") ||
	    is_length(v, group, node))
		return true;
	if ((node->kind != HCL_BINARY && node->kind != HCL_CALL) ||
	    !str_among(node->name, operations))
		return false;
	for (node = node->child; node; node = node->next)
		if (!is_arithmetic(v, group, node))
			return false;
	return true;
}

/* Whether the use is list[count.index], on the group's list in its order. */
static bool is_own_item(const struct group *group, const struct use *use)
{
	const struct view *view = &use->access.view;

	return use->access.node && !use->is_branch && !group->is_pinned &&
	       hcl_is_pair(use->position, "count", "index") &&
	       str_equal(view->identity, group->leader->count.view.identity) &&
	       rearrangement(view) == group->leader->order;
}

/*
 * item.name, item["name"] and lookup(item, "name", ...) all read one field. So
 * does list[*].name.
 */
static void read_field(struct arena *arena, struct use *use)
{
	const struct hcl *item = hcl_wrapped(use->access.node),
			 *outer = item->parent;
	const char *steps = use->access.view.steps;

	if (*steps == '.' && !strpbrk(steps + 1, ".[")) {
		use->field = str_from(steps + 1);
		use->field_node = use->access.node;
	}
	if (*steps || !outer || outer->child != item)
		return;
	if (outer->kind == HCL_MEMBER)
		use->field = outer->name;
	else if (outer->kind == HCL_INDEX || hcl_is(outer, HCL_CALL, "lookup"))
		use->field = literal_text(arena, item->next);
	use->field_node = use->field.ptr ? outer : NULL;
	use->fallback = use->field.ptr ? hcl_unwrap(hcl_child(outer, 2)) : NULL;
}

static const struct hcl *conditional_around(const struct hcl *node)
{
	node = hcl_wrapped(node);
	return hcl_is(node->parent, HCL_CONDITIONAL, NULL) &&
			       node->parent->child != node
		       ? node->parent
		       : NULL;
}

/*
 * Widen count.index to the arithmetic around it, up to an index if there is
 * one; then look through conditionals for the indexing.
 */
struct use use_read(const struct conversion *v, struct member *member,
		    const struct hcl *index)
{
	const struct group *group = member->group;
	struct use use = { USE_NUMBER, .member = member };

	do {
		use.position = index;
		use.access = access_by_index(v->arena, group->folder, index);
		index = hcl_wrapped(index)->parent;
	} while (!use.access.node && index && is_arithmetic(v, group, index));
	for (const struct hcl *outer = conditional_around(use.position);
	     outer && !use.access.node; outer = conditional_around(outer)) {
		use.access = access_by_index(v->arena, group->folder, outer);
		use.is_branch = true;
	}
	if (is_own_item(group, &use)) {
		use.kind = USE_ITEM;
		read_field(v->arena, &use);
	}
	return use;
}

/*
 * The key's expression, if each.key can replace that wherever it occurs; else
 * NULL. It must be a string. A pinned key is fixed text, so its expression must
 * also refer to nothing but count.index.
 */
static const struct hcl *replaceable_key(const struct conversion *v,
					 const struct group *group)
{
	const struct hcl *key = group->expression;

	for (const struct hcl *node = key; node && group->is_pinned;
	     node = hcl_next(node, key, true))
		if (node->kind == HCL_NAME && !str_is(node->name, "count"))
			return NULL;
	if (key &&
	    trace_type(v->arena, group->folder, key, NULL) == TYPE_STRING)
		return key;
	return NULL;
}

/* The expression around `node` that equals `key`, or NULL. */
static const struct hcl *
equal_around(struct arena *arena, const struct hcl *node, const struct hcl *key)
{
	for (; key && node->kind != HCL_ATTRIBUTE; node = node->parent)
		if (node->kind == key->kind &&
		    node->height <= 2 * key->height &&
		    hcl_equal(arena, node, key))
			return node;
	return NULL;
}

static void find_in(struct conversion *v, struct member *member,
		    const struct hcl *key, struct nodes indexes)
{
	struct group *group = member->group;
	const struct hcl *last = NULL;

	VEC_EACH (const struct hcl *index, indexes) {
		const struct hcl *same = equal_around(v->arena, index, key);
		struct use *use = NEW(v->arena, struct use, 1);

		*use = same ? (struct use){ USE_KEY, same, .member = member }
			    : use_read(v, member, index);
		if (use->position == last)
			continue;
		last = use->position;
		VEC_ADD(v->arena, member->uses, use);
		VEC_ADD(v->arena, group->uses, use);
		if (use->kind == USE_ITEM)
			VEC_ADD(v->arena, group->item_uses, use);
	}
}

void uses_find(struct conversion *v, struct group *group)
{
	const struct hcl *key = replaceable_key(v, group);

	VEC_EACH (struct member *member, group->members) {
		find_in(v, member, key, member->counting->indexes);
		find_in(v, member, key,
			indexes_in(v->arena, member->block->again));
	}
}
