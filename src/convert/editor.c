#include "convert/editor.h"

#include "convert/forms.h"
#include "convert/uses.h"

static bool runs_at_destroy(const struct hcl *block)
{
	const struct hcl *when = hcl_value(block, "when");

	return hcl_is(block, HCL_BLOCK, "provisioner") && when &&
	       str_find(when->text, STR("destroy"));
}

/* The resource's own connection serves all of its provisioners. */
static bool is_for_destroy(const struct member *member, const struct hcl *node)
{
	while (node->parent != member->block->node)
		node = node->parent;
	if (!hcl_is(node, HCL_BLOCK, "connection"))
		return runs_at_destroy(node);
	for (node = member->block->node->child; node; node = node->next)
		if (runs_at_destroy(node))
			return true;
	return false;
}

static void write_position(struct hcl_writer *writer, const struct hcl *node)
{
	const struct editor *e = writer->context;

	if (is_for_destroy(e->member, node))
		refuse_at(
			e->c->err, node,
			"a destroy provisioner of %s uses count.index, and may not use each.value; "
			"keep the number in an argument, apply, and read it through self",
			e->member->block->spelling);
	buf_puts(writer->out, "each.value");
}

static void write_instance(struct hcl_writer *writer, const struct hcl *node)
{
	struct editor *e = writer->context;
	const struct hcl *outer = e->indexed;

	block_indexed(e->folder, node, &e->indexed);
	hcl_write(writer, first_list_indexed(node));
	e->indexed = outer;
}

static bool write_use(struct hcl_writer *writer, const struct hcl *node)
{
	const struct editor *e = writer->context;
	enum use use = use_of(e->c, e->member, node);
	enum form form = e->member->form;

	if (use == USE_KEY)
		buf_puts(writer->out, "each.key");
	else if ((use == USE_ITEM && form == FORM_ITEMS) ||
		 (use == USE_MAP_VALUE && form == FORM_MAP))
		buf_puts(writer->out, "each.value");
	else if (use == USE_MAP_VALUE)
		buf_printf(writer->out, "%s[each.key]",
			   code_of(e->c, e->folder, e->member->counting->over,
				   true));
	else if (use == USE_MEMBER)
		write_instance(writer, node);
	else if (use == USE_POSITION)
		write_position(writer, node);
	else
		return false;
	return true;
}

/* A loop variable called each would hide the block's own. */
static bool write_renamed(struct hcl_writer *writer, const struct hcl *node)
{
	const struct editor *e = writer->context;
	const struct hcl *binding =
		node->kind == HCL_NAME ? hcl_binding(node, node->name) : node;

	if ((node->kind != HCL_NAME && node->kind != HCL_BINDER) ||
	    !str_is(node->name, "each") || !binding)
		return false;
	if (binding->kind == HCL_BLOCK)
		refuse_at(
			e->c->err, binding,
			"this block's iterator is called each, which for_each needs; rename it");
	buf_puts(writer->out,
		 fresh_name(e->c->arena, "each_", e->member->block->node));
	return true;
}

static bool write_in_loop(struct hcl_writer *writer, const struct hcl *node)
{
	const struct editor *e = writer->context;
	const char *name = NULL;

	if (e->item_name && is_item(e->c, e->looping, node))
		name = e->item_name;
	else if (hcl_is_pair(node, "count", "index"))
		name = e->index_name;
	if (name)
		buf_puts(writer->out, name);
	return name != NULL;
}

static bool replaces(struct hcl_writer *writer, const struct hcl *node)
{
	const struct editor *e = writer->context;

	if (node == e->indexed) {
		buf_add(writer->out, node->kind == HCL_SPLAT ? node->child->text
							     : node->text);
		buf_puts(writer->out, "[each.key]");
		return true;
	}
	if (e->member && node == e->member->counting->attribute) {
		buf_printf(writer->out, "for_each = %s",
			   for_each_of(e->c, e->member));
		return true;
	}
	return (e->member &&
		(write_use(writer, node) || write_renamed(writer, node))) ||
	       (e->looping && write_in_loop(writer, node)) ||
	       write_reference(writer, node);
}

struct hcl_writer editor_writer(struct editor *editor, struct buf *out,
				enum hcl_style style)
{
	return (struct hcl_writer){ out, style, replaces, editor };
}
