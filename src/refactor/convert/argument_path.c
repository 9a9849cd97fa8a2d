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
static bool leads_to(struct arena *arena, const struct census *census,
		     const struct counting *counting, const char *path,
		     const struct hcl *node)
{
	struct error unused = { .arena = arena };
	struct addr addr =
		declaration_addr(arena, counting->block, &root_module);
	const struct key_template *template =
		template_parse(arena, str_from(path), IN_KEY,
			       &(struct selector){ .pattern = addr }, &unused);
	const struct hcl *code =
		template ? template_as_code(arena, census, counting, template,
					    true, &unused)
			 : NULL;

	return code && hcl_equal(arena, code, node);
}

/*
 * A call has no attributes, so its argument is read from a resource inside that
 * stores the variable.
 */
static const char *path_inside(struct arena *arena, const struct census *census,
			       const struct counting *counting,
			       const struct hcl *node)
{
	const struct folder *called = counting->block->called;
	const struct hcl *attribute = hcl_wrapped(node)->parent;
	const struct declaration *variable =
		called && attribute->kind == HCL_ATTRIBUTE
			? folder_named(arena, called, STR("var"),
				       attribute->name)
			: NULL;

	for (size_t i = 0; variable && i < variable->references.count; i++) {
		const struct hcl *use = variable->references.items[i].node,
				 *top = hcl_top_block(use);
		const struct declaration *block =
			hcl_is(top, HCL_BLOCK, "resource")
				? declared_by(arena, called, top)
				: NULL;
		struct buf path = { .arena = arena };

		if (!block || hcl_value(top, "count") ||
		    hcl_value(top, "for_each"))
			continue;
		buf_puts(&path, block->spelling);
		if (add_path(&path, use) &&
		    leads_to(arena, census, counting, buf_cstr(&path), node))
			return buf_cstr(&path);
	}
	return NULL;
}

const char *argument_path(struct arena *arena, const struct census *census,
			  const struct counting *counting,
			  const struct hcl *node, struct str field)
{
	struct buf path = { .arena = arena };
	const char *inner = counting->block->kind == DECLARED_CALL
				    ? path_inside(arena, census, counting, node)
				    : NULL;

	if (inner)
		buf_puts(&path, inner);
	else if (counting->block->kind == DECLARED_CALL ||
		 !add_path(&path, node) ||
		 !leads_to(arena, census, counting, buf_cstr(&path), node))
		return NULL;
	if (field.ptr)
		path_add_name(&path, field);
	return buf_cstr(&path);
}

const char *naming_argument(struct arena *arena, const struct census *census,
			    const struct counting *counting)
{
	VEC_EACH (const struct hcl *value, counting->indexes) {
		const char *path;
		enum role role;

		while (value->parent->kind != HCL_ATTRIBUTE &&
		       value->parent->kind != HCL_ITEM)
			value = value->parent;
		path = argument_path(arena, census, counting, hcl_unwrap(value),
				     NO_STR);
		role = path ? role_of(counting->block->type, str_from(path))
			    : ROLE_TEXT;
		if (role == ROLE_NAME || role == ROLE_LABEL)
			return path;
	}
	return NULL;
}
