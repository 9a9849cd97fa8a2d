/*
 * Finds the attribute path at which a state stores the value of an expression:
 * tags.Name for the x in `tags = { Name = x }`. Serves conversion.h.
 */
#include "refactor/convert/conversion.h"

#include "hcl/write.h"
#include "refactor/convert/template_code.h"
#include "value/naming.h"
#include "value/secret_names.h"

/*
 * Append the path from the top-level block down to `node`; false if it is not a
 * value by itself.
 */
static bool add_path(struct buf *path, const struct hcl *node)
{
	static const char *const unstored[] = { "connection",  "content",
						"dynamic",     "lifecycle",
						"provisioner", NULL };
	const struct hcl *outer = hcl_wrapped(node)->parent;
	struct str name = node->kind == HCL_ITEM
				  ? literal_text(path->arena, node->child)
				  : node->name;

	if (outer->kind == HCL_FILE)
		return true;
	if (node->kind == HCL_ITEM || node->kind == HCL_ATTRIBUTE ||
	    node->kind == HCL_BLOCK) {
		if (!name.len || is_secret_name(name) ||
		    (node->kind == HCL_BLOCK && str_among(name, unstored)) ||
		    !add_path(path, outer))
			return false;
		path_add_name(path, name);
		if (node->kind == HCL_BLOCK)
			path_add_index(path, 0);
		return true;
	}
	if (outer->kind == HCL_TUPLE && hcl_count(outer) == 1 &&
	    add_path(path, outer)) {
		path_add_index(path, 0);
		return true;
	}
	return (outer->kind == HCL_ATTRIBUTE ||
		(outer->kind == HCL_ITEM &&
		 outer->child != hcl_wrapped(node)) ||
		(node->kind == HCL_OBJECT &&
		 hcl_is(outer, HCL_CALL, "merge"))) &&
	       add_path(path, outer);
}

/*
 * Whether `path` really leads back to `node`. A later argument of merge() may
 * override the value, and ignore_changes may keep an old one.
 */
static bool leads_to(const struct buf *path, const struct census *census,
		     const struct counting *counting, const struct hcl *node)
{
	struct arena *arena = path->arena;
	struct error unused = { .arena = arena };
	struct selector selector = { .pattern = declaration_addr(
					     arena, counting->block,
					     &root_module) };
	const struct key_template *by = template_parse(
		arena, buf_str(path), IN_KEY, &selector, &unused);
	const struct hcl *code;

	if (!by)
		return false;
	code = template_as_code(arena, census, counting, by, true, &unused);
	return code && hcl_equal(arena, code, node);
}

/*
 * A call has no attributes, so its argument is read from a resource inside that
 * stores the variable.
 */
bool argument_path(struct buf *path, const struct census *census,
		   const struct counting *counting, const struct hcl *node)
{
	const struct folder *called = counting->block->called;
	const struct hcl *argument = hcl_wrapped(node)->parent;
	const struct declaration *variable;

	if (counting->block->kind != DECLARED_CALL)
		return add_path(path, node) &&
		       leads_to(path, census, counting, node);
	if (!called || argument->kind != HCL_ATTRIBUTE)
		return false;
	variable =
		folder_named(path->arena, called, STR("var"), argument->name);
	for (size_t i = 0; variable && i < variable->references.count; i++) {
		const struct hcl *use = variable->references.items[i].node;
		const struct declaration *block =
			declared_by(path->arena, called, hcl_top_block(use));

		if (!block || block->kind != DECLARED_RESOURCE ||
		    is_repeated(block))
			continue;
		path->len = 0;
		buf_puts(path, block->spelling);
		if (add_path(path, use) &&
		    leads_to(path, census, counting, node))
			return true;
	}
	return false;
}

const char *naming_argument(struct arena *arena, const struct census *census,
			    const struct counting *counting)
{
	VEC_EACH (const struct hcl *value, counting->indexes) {
		struct buf path = { .arena = arena };
		enum role role = ROLE_TEXT;

		while (value->parent->kind != HCL_ATTRIBUTE &&
		       value->parent->kind != HCL_ITEM)
			value = value->parent;
		if (argument_path(&path, census, counting, hcl_unwrap(value)))
			role = role_of(counting->block->type, buf_str(&path));
		if (role == ROLE_NAME || role == ROLE_LABEL)
			return buf_cstr(&path);
	}
	return NULL;
}
