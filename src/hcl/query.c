/* Navigation and name scopes in the tree of syntax.h. */

#include "base/decimal.h"
#include "hcl/syntax.h"

const struct hcl *hcl_child(const struct hcl *node, size_t position)
{
	const struct hcl *child = node ? node->child : NULL;

	for (; child && position; position--)
		child = child->next;
	return child;
}

size_t hcl_count(const struct hcl *node)
{
	size_t count = 0;

	HCL_EACH (child, node)
		count++;
	return count;
}

const struct hcl *hcl_find(const struct hcl *node, enum hcl_kind kind,
			   struct str name)
{
	const struct hcl *child = hcl_child(node, 0);

	while (child && (child->kind != kind || !str_equal(child->name, name)))
		child = child->next;
	return child;
}

const struct hcl *hcl_value(const struct hcl *block, const char *name)
{
	return hcl_child(hcl_find(block, HCL_ATTRIBUTE, str_from(name)), 0);
}

const struct hcl *hcl_unwrap(const struct hcl *node)
{
	for (;;) {
		if (hcl_is(node, HCL_PARENTHESES, NULL))
			node = node->child;
		else if (hcl_is(node, HCL_QUOTED, NULL) &&
			 hcl_is(node->child, HCL_INTERPOLATION, NULL) &&
			 !node->child->next)
			node = node->child->child;
		else
			return node;
	}
}

const struct hcl *hcl_next(const struct hcl *node, const struct hcl *root,
			   bool enter)
{
	if (enter && node->child)
		return node->child;
	while (node != root && !node->next)
		node = node->parent;
	return node == root ? NULL : node->next;
}

/*
 * The binder of `name` in `loop`, as seen from the loop's child `inner`. The
 * collection is outside the scope: in [for x in x : x], the middle x is not
 * bound.
 */
static const struct hcl *binder_in(const struct hcl *loop,
				   const struct hcl *inner, struct str name)
{
	const struct hcl *child = loop->child, *found = NULL;

	for (; child->kind == HCL_BINDER; child = child->next)
		if (str_equal(child->name, name))
			found = child;
	return inner == child ? NULL : found;
}

/*
 * Whether `block` is a dynamic block whose iterator is called `name`, as seen
 * from its child `inner`. The block's own for_each is outside the scope.
 */
static bool is_iterator(const struct hcl *block, const struct hcl *inner,
			struct str name)
{
	const struct hcl *iterator;

	if (!str_is(block->name, "dynamic") ||
	    hcl_is(inner, HCL_ATTRIBUTE, "for_each"))
		return false;
	iterator = hcl_value(block, "iterator");
	iterator = iterator ? iterator : block->child;
	return str_equal(iterator->name, name);
}

const struct hcl *hcl_binding(const struct hcl *node, struct str name)
{
	for (; node && node->parent; node = node->parent) {
		const struct hcl *outer = node->parent;
		const struct hcl *binder =
			outer->kind == HCL_FOR ? binder_in(outer, node, name)
					       : NULL;

		if (binder)
			return binder;
		if (outer->kind == HCL_BLOCK && is_iterator(outer, node, name))
			return outer;
	}
	return NULL;
}

bool hcl_is_pair(const struct hcl *node, const char *first, const char *second)
{
	return hcl_is(node, HCL_MEMBER, second) &&
	       hcl_is(node->child, HCL_NAME, first) &&
	       !hcl_binding(node, node->child->name);
}

int64_t hcl_whole_number(const struct hcl *node)
{
	int64_t number = -1;

	node = hcl_unwrap(node);
	if (hcl_is(node, HCL_QUOTED, NULL) &&
	    hcl_is(node->child, HCL_TEXT, NULL) && !node->child->next)
		node = node->child;
	if ((hcl_is(node, HCL_NUMBER, NULL) || hcl_is(node, HCL_TEXT, NULL)) &&
	    node->text.len < 10 && str_is_digits(node->text))
		decimal_to_int(node->text, &number);
	return number;
}

const struct hcl *hcl_enclosing(const struct hcl *node, enum hcl_kind kind)
{
	while (node && node->kind != kind)
		node = node->parent;
	return node;
}

const struct hcl *hcl_top_block(const struct hcl *node)
{
	while (node && node->parent && node->parent->kind != HCL_FILE)
		node = node->parent;
	return node;
}

/* Only blocks and attributes store their line, so count on from the nearest. */
const char *hcl_place(struct arena *arena, const struct hcl *node)
{
	const struct hcl *item = node;
	size_t line, column;

	while (!item->line && item->parent)
		item = item->parent;
	text_position(item->text, node->text.ptr, &line, &column);
	return arena_printf(arena, "%.*s:%zu",
			    STR_ARG(hcl_enclosing(node, HCL_FILE)->name),
			    item->line + line - 1);
}

const struct hcl *hcl_collection(const struct hcl *loop)
{
	const struct hcl *child = loop->child;

	while (child->kind == HCL_BINDER)
		child = child->next;
	return child;
}

const struct hcl *hcl_wrapped(const struct hcl *node)
{
	for (;;) {
		const struct hcl *outer =
			hcl_is(node->parent, HCL_INTERPOLATION, NULL)
				? node->parent->parent
				: node->parent;

		if (!outer || hcl_unwrap(outer) != hcl_unwrap(node))
			return node;
		node = outer;
	}
}

static bool is_step(const struct hcl *node)
{
	return node->kind == HCL_MEMBER || node->kind == HCL_INDEX ||
	       node->kind == HCL_SPLAT;
}

const struct hcl *hcl_splat_end(const struct hcl *splat)
{
	const struct hcl *end = splat;

	for (const struct hcl *step = splat->parent; step && step->child == end;
	     step = step->parent) {
		bool is_dotted = step->kind == HCL_MEMBER ||
				 hcl_is(step, HCL_INDEX, ".");

		if (!is_dotted && !(str_is(splat->name, "[") && is_step(step)))
			break;
		end = step;
	}
	return end;
}

const struct hcl *hcl_splat_of(const struct hcl *node)
{
	const struct hcl *found = NULL;

	for (const struct hcl *step = node; is_step(step); step = step->child)
		if (step->kind == HCL_SPLAT &&
		    hcl_splat_end(step)->text.len >= node->text.len)
			found = step;
	return found;
}

const struct hcl *hcl_step_after(const struct hcl *node)
{
	const struct hcl *outer = node ? node->parent : NULL;

	return outer && outer->child == node && is_step(outer) ? outer : NULL;
}

bool hcl_is_within(const struct hcl *node, const struct hcl *outer)
{
	while (node && node != outer)
		node = node->parent;
	return node != NULL;
}

bool hcl_is_tried(const struct hcl *node)
{
	for (; node; node = node->parent)
		if (hcl_is(node->parent, HCL_CALL, "can") ||
		    (hcl_is(node->parent, HCL_CALL, "try") && node->next))
			return true;
	return false;
}
