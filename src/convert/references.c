/* References to members, for editor.h. Each keeps its meaning, or is refused. */

#include "convert/editor.h"
#include "convert/forms.h"

/* These take addresses, and not values. */
enum context {
	IN_A_VALUE,
	IN_DEPENDS_ON,
	IN_TRIGGERS,
	IN_AN_IMPORT,
};

static enum context context_of(const struct hcl *node)
{
	const struct hcl *attribute = hcl_enclosing(node, HCL_ATTRIBUTE),
			 *block = attribute ? attribute->parent : NULL;

	if (!block || block->kind != HCL_BLOCK || str_is(block->name, "locals"))
		return IN_A_VALUE;
	/* In a provider's nested block, it is an argument like any other. */
	if (str_is(attribute->name, "depends_on") &&
	    (block == hcl_top_block(block) ||
	     hcl_is(block->parent, HCL_BLOCK, "check")))
		return IN_DEPENDS_ON;
	if (str_is(attribute->name, "replace_triggered_by") &&
	    str_is(block->name, "lifecycle"))
		return IN_TRIGGERS;
	return str_is(attribute->name, "to") && str_is(block->name, "import") &&
			       block == hcl_top_block(block)
		       ? IN_AN_IMPORT
		       : IN_A_VALUE;
}

static struct str spelled_key(const struct member *member,
			      const struct hcl *index)
{
	int64_t position = hcl_whole_number(index);

	return position >= 0 && (size_t)position <
					member->group->spelled_keys.count
		       ? member->group->spelled_keys.items[position]
		       : NO_STR;
}

static void write_spelled_key(struct hcl_writer *writer,
			      const struct member *member,
			      const struct hcl *index)
{
	const struct editor *e = writer->context;
	struct str key = spelled_key(member, index);

	if (hcl_whole_number(index) < 0)
		refuse_at(
			e->c->err, index,
			"only a literal key can stand here, and this index of %s is computed; "
			"comment this out, convert, and then edit it by hand",
			member->block->spelling);
	else if (!key.ptr && !e->c->is_trial)
		refuse_at(
			e->c->err, index,
			"only a literal key can stand here, and no one key is known for %s[%lld]; "
			"give a state that has that instance, or comment this out",
			member->block->spelling,
			(long long)hcl_whole_number(index));
	hcl_quote(writer->out, key.ptr ? key : STR(""));
}

static void write_local(struct hcl_writer *writer, const struct hcl *place,
			const char *code)
{
	const struct editor *e = writer->context;

	if (hcl_binding(place, STR("local")) || hcl_binding(place, STR("var")))
		refuse_at(
			e->c->err, place,
			"a loop variable here is called local or var, and would hide the keys; rename it");
	buf_puts(writer->out, code);
}

static void write_key(struct hcl_writer *writer, const struct member *member,
		      const struct hcl *index, enum context context)
{
	if (context != IN_A_VALUE ||
	    (!member->group->key.tree && spelled_key(member, index).ptr)) {
		write_spelled_key(writer, member, index);
		return;
	}
	write_local(writer, index,
		    keys_of(((struct editor *)writer->context)->c, member));
	buf_putc(writer->out, '[');
	hcl_write(writer, index);
	buf_putc(writer->out, ']');
}

static bool write_indexed(struct hcl_writer *writer, const struct hcl *node)
{
	const struct editor *e = writer->context;
	enum context context = context_of(node);
	const struct member *member = member_of(
		e->c,
		context == IN_AN_IMPORT
			? block_addressed(e->c->arena, e->folder, node->child)
			: mentioned(e->folder, node->child));

	if (!member)
		return false;
	if (context == IN_A_VALUE)
		buf_add(writer->out, node->child->text);
	else
		hcl_write(writer, node->child);
	/* Terraform waits for all instances of what depends_on names, whatever the index. */
	if (context == IN_DEPENDS_ON)
		return true;
	buf_putc(writer->out, '[');
	write_key(writer, member, node->child->next, context);
	buf_putc(writer->out, ']');
	return true;
}

bool write_reference(struct hcl_writer *writer, const struct hcl *node)
{
	const struct editor *e = writer->context;
	const struct member *member;

	if (node->kind == HCL_INDEX)
		return write_indexed(writer, node);
	member = member_of(e->c, mentioned(e->folder, node));
	if (!member || context_of(node) != IN_A_VALUE ||
	    hcl_is(node->parent, HCL_CALL, "length"))
		return false;
	write_local(writer, node, list_of(e->c, member));
	return true;
}
