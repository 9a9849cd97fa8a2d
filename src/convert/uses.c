#include "convert/uses.h"

bool is_item(struct converter *c, const struct member *member,
	     const struct hcl *node)
{
	const struct key_code *key = &member->group->key;
	struct str wrapper =
		key->has_item ? item_wrapper(c->arena, member->counting, node)
			      : NO_STR;

	return wrapper.ptr && str_equal(wrapper, key->wrapper);
}

static bool is_key(struct converter *c, const struct member *member,
		   const struct hcl *node)
{
	const struct key_code *key = &member->group->key;

	if (!key->is_string)
		return false;
	if (key->is_item)
		return is_item(c, member, node);
	return node->kind == key->tree->kind &&
	       node->height == key->tree->height &&
	       member->block->folder ==
		       leader_of(member->group)->block->folder &&
	       !hcl_enclosing(node, HCL_FOR) &&
	       str_equal(hcl_text(c->arena, node, HCL_AS_A_SIGN), key->sign);
}

enum use use_of(struct converter *c, const struct member *member,
		const struct hcl *node)
{
	const struct key_code *key = &member->group->key;
	const struct member *other;
	const struct hcl *head;

	if (hcl_is_pair(node, "count", "index"))
		return USE_POSITION;
	if (is_key(c, member, node))
		return USE_KEY;
	if (is_item(c, member, node))
		return USE_ITEM;
	if (key->is_item && str_is(key->wrapper, "keys") &&
	    str_is(item_wrapper(c->arena, member->counting, node), "values"))
		return USE_MAP_VALUE;
	other = member_of(c, block_indexed(member->block->folder, node, &head));
	if (!other || other->group != member->group)
		return USE_NONE;
	/* The rest of a concat() is for when the other is switched off, and this one is not. */
	return other->keys == member->keys ||
			       first_list_indexed(node) == list_indexed(node)
		       ? USE_MEMBER
		       : USE_NONE;
}

static bool mentions_outside_count(const struct member *member,
				   const struct declaration *block)
{
	const struct hcl *root = member->block->node;

	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root, node != member->counting->attribute))
		if (mentioned(member->block->folder, node) == block)
			return true;
	return false;
}

/* The first place within `root` that has that use; or NULL. */
static const struct hcl *first_use(struct converter *c,
				   const struct member *member,
				   const struct hcl *root, enum use wanted)
{
	enum use use = USE_NONE;

	for (const struct hcl *node = root; node;
	     node = hcl_next(node, root,
			     !use && node != member->counting->attribute)) {
		const struct hcl *inner;

		use = use_of(c, member, node);
		if (use == wanted)
			return node;
		inner = use == USE_MEMBER
				? first_use(c, member, first_list_indexed(node),
					    wanted)
				: NULL;
		if (inner)
			return inner;
	}
	return NULL;
}

void choose_form(struct converter *c, struct member *member)
{
	const struct key_code *key = &member->group->key;
	const struct counting *counting = member->counting;
	const struct hcl *position =
		first_use(c, member, member->block->node, USE_POSITION);
	bool is_plain;

	member->keeps_tie =
		counting->via && !mentions_outside_count(member, counting->via);
	is_plain = !position && !member->keeps_tie;
	if (!key->tree)
		member->form = FORM_PINNED;
	else if (is_plain && key->is_item && key->is_string)
		member->form = str_is(key->wrapper, "keys") &&
					       !counting->conditions.count
				       ? FORM_MAP
				       : FORM_SET;
	/* toset() merges equal keys in silence, but the leader's loop fails on them. */
	else if (is_plain && member != leader_of(member->group) &&
		 !first_use(c, member, member->block->node, USE_ITEM))
		member->form = FORM_SET;
	else if (is_plain && key->has_item && !key->has_position &&
		 !counting->conditions.count)
		member->form = FORM_ITEMS;
	else
		member->form = FORM_POSITIONS;
	if (position && counting->kind == COUNTS_ITEMS && !c->is_listing)
		error_warn(
			c->err,
			"%s: %s still depends on its position here, which changes when an earlier item leaves the list%s",
			hcl_place(c->arena, position), member->block->spelling,
			key->tree || member->block->kind == DECLARED_CALL
				? ""
				: "; --by with the item's own values, as in '{team}-{user}', would follow the item");
}
