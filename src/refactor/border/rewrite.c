/*
 * Rewrites the references in the moving items and in both modules. For
 * crossing.h.
 */

#include "refactor/border/roots.h"

#include "hcl/write.h"

struct printer {
	struct crossing *x;
	struct site site;
};

const struct hcl *first_reference(const struct folder *folder,
				  const struct hcl *node)
{
	while (node && !referenced(folder, node))
		node = node->kind == HCL_FOR ? hcl_collection(node)
		       : node->kind == HCL_CALL ||
				       hcl_step_after(node->child) == node
			       ? hcl_child(node, hcl_is(node, HCL_CALL, "join"))
			       : NULL;
	return node;
}

static const char *substitute(struct crossing *x, struct site site,
			      const struct hcl *node);

/*
 * If an interpolation's value becomes a literal, return the text that replaces
 * the interpolation: "${"shop"}-web" becomes "shop-web". NULL if it does not,
 * or if the text could mean something else there, as an escape or a new "${"
 * would.
 */
static const char *spliced(struct crossing *x, struct site site,
			   const struct hcl *interpolation)
{
	const char *text = substitute(x, site, interpolation->child);
	const struct hcl *tree =
		text ? hcl_parse_expression(x->arena, str_from(text),
					    NO_ERRORS(x->arena))
		     : NULL;

	if (!tree)
		return NULL;
	if (hcl_is(tree, HCL_NUMBER, NULL) && hcl_whole_number(tree) >= 0 &&
	    (*text != '0' || !text[1]) &&
	    hcl_wrapped(interpolation->child) == interpolation->child)
		return str_find(interpolation->text, STR("~")) ? NULL : text;
	if (!hcl_is(tree, HCL_QUOTED, NULL) ||
	    str_find(interpolation->text, STR("~")) || strpbrk(text, "\\\n") ||
	    text[1] == '{' || strchr("$%", text[strlen(text) - 2]) ||
	    strchr("$%", interpolation->text.ptr[-1]) ||
	    *str_end(interpolation->text) == '{')
		return NULL;
	return arena_printf(x->arena, "%.*s", (int)strlen(text) - 2, text + 1);
}

/*
 * The replacement for a reference to the other module. This also notes how the
 * port is used, which decides how it is declared.
 */
static const char *through_port(struct crossing *x, struct site site,
				const struct declaration *declaration,
				const struct carried *carried)
{
	struct port *port = port_for(x, site, declaration, carried);
	const char *reference = port_reference(x, site.target, port);
	const struct hcl *user = hcl_top_block(carried->node);

	/*
	 * A data source waits for the changes of a resource that it names, but
	 * not of one behind a variable or an output. So add a depends_on.
	 */
	if (declaration->kind == DECLARED_RESOURCE &&
	    hcl_is(user, HCL_BLOCK, "data"))
		strings_add(x->arena, &dependent_of(x, site, user)->added,
			    reference);

	port->shows_shape |=
		!carried->key &&
		!(hcl_is(carried->node->parent->parent, HCL_BLOCK, "output") &&
		  is_set_true(carried->node->parent->parent, "sensitive"));
	if (hcl_is(user, HCL_BLOCK, "output") &&
	    hcl_value(user, "value") == carried->node && !carried->key &&
	    !port->description)
		port->description = hcl_value(user, "description");
	port->is_observed |= !carried->key && is_observed(carried->node);
	return carried->key
		       ? arena_printf(x->arena, "%s[%s]", reference,
				      rewritten(x, site, carried->key, false))
		       : reference;
}

/*
 * The text that replaces all of `node`; NULL if it stays, or only parts of it
 * change. A reference may be inlined, renamed, or sent through a port.
 */
static const char *substitute(struct crossing *x, struct site site,
			      const struct hcl *node)
{
	const struct hcl *reference = first_reference(site.folder, node), *read;
	const struct declaration *declaration =
					 referenced(site.folder, reference),
				 *port;
	const struct moving_item *moving;
	struct carried carried;
	const char *inlined;

	if (node->kind == HCL_INTERPOLATION)
		return spliced(x, site, node);
	inlined = x->roots ? remote_read_inlined(x, site, node) : NULL;
	if (x->roots && !inlined)
		inlined = remote_each(x, site, node);
	if (inlined)
		return inlined;
	if (!declaration)
		return site.folder != site.target
			       ? path_rewritten(x, site, node)
			       : NULL;
	port = port_read(x, site.folder, reference, &read);
	if (port && is_inlined(x, site, port))
		return node == read ? inlined_text(x, port, read) : NULL;
	moving = moving_at(x, declaration->node);
	if (ends_in(x, declaration, site.target))
		return moving && node == reference && site.target == x->to &&
				       !str_equal(moving->name,
						  declaration->name)
			       ? spelling_of(x, declaration)
			       : NULL;
	carried = value_carried(x->arena, declaration,
				moving ? moving->wanted : declaration->name,
				reference);
	if (carried.node != node)
		return NULL;
	return (x->call ? through_port
			: through_remote_state)(x, site, declaration, &carried);
}

static bool write_substitute(struct hcl_writer *writer, const struct hcl *node)
{
	struct printer *p = writer->context;
	const char *text = substitute(p->x, p->site, node);

	if (text)
		buf_puts(writer->out, text);
	return text != NULL;
}

const char *rewritten(struct crossing *x, struct site site,
		      const struct hcl *node, bool as_operand)
{
	struct buf text = { .arena = x->arena };
	struct printer printer = { x, site };

	if (++x->depth > MAX_FOLLOWED)
		refuse_at(
			x->e->err, node,
			"this value depends on itself, through the variables and outputs of %s; see 'terraform validate'",
			x->label);
	if (!x->e->err->fault)
		(as_operand ? hcl_write_operand : hcl_write)(
			&(struct hcl_writer){ &text, HCL_AS_IT_IS,
					      write_substitute, &printer },
			node);
	x->depth--;
	return buf_cstr(&text);
}

/*
 * Rewrite all the expressions under `item`. Addresses are skipped, and a
 * depends_on is left to order.c.
 */
static void rewrite_item(struct crossing *x, struct site site,
			 const struct hcl *item)
{
	bool enters = true;

	for (const struct hcl *node = item; node;
	     node = hcl_next(node, item, enters)) {
		struct reference whole = { node,
					   .usage = node->kind == HCL_ATTRIBUTE
							    ? usage_of(node)
							    : USED_AS_VALUE };
		const struct moving_item *moving =
			map_get(&x->by_item, BYTES_OF(node));
		const char *text;

		enters = false;
		if (map_get(&site.draft->replaced, BYTES_OF(node)) ||
		    whole.usage == USED_AS_ADDRESS || names_objects(&whole) ||
		    (site.folder == site.target && moving &&
		     !moving->is_copy) ||
		    (x->call && x->dissolves && node == x->call->node))
			continue;
		if (whole.usage == USED_IN_DEPENDS_ON &&
		    node->child->kind == HCL_TUPLE) {
			dependent_of(x, site, node->parent);
			continue;
		}
		text = substitute(x, site, node);
		if (text)
			draft_replace(site.draft, site.folder, node, text);
		enters = !text;
	}
}

/* Rewrite the code that stays in a folder, and the caller's tests. */
static void rewrite_folder(struct crossing *x, const struct folder *folder)
{
	struct site site = { folder, folder, &x->e->draft };

	VEC_EACH (struct source *source, folder->sources)
		if (!source->is_test)
			rewrite_item(x, site, source->tree);
	for (size_t i = 0;
	     x->call && folder == x->call->folder && i < folder->runs.count;
	     i++)
		rewrite_item(x, site, folder->runs.items[i]);
}

/*
 * In an address, as in an import block, add or remove the step for the call:
 * aws_vpc.main becomes module.app.aws_vpc.main, or the reverse.
 */
static void rewrite_address(struct crossing *x,
			    const struct declaration *declaration,
			    const struct hcl *node)
{
	const struct hcl *before = node->child->child;
	struct buf text = { .arena = x->arena };

	if (declaration->kind == DECLARED_DATA && before)
		before = before->child;
	if (!x->is_inward && !map_get(&x->call_references, BYTES_OF(before)))
		return;
	if (!x->is_inward && before)
		before = before->child->child;
	if (before)
		buf_printf(&text, "%.*s.", STR_ARG(before->text));
	if (x->is_inward)
		buf_printf(&text, "%s.", x->call->spelling);
	buf_puts(&text, spelling_of(x, declaration));
	draft_revise(&x->e->draft, node, node->text, buf_str(&text));
}

void references_rewrite(struct crossing *x)
{
	VEC_EACH (struct moving_item *moving, x->moving) {
		const struct declaration *declaration = moving->declaration;

		if (!moving->is_unwritten)
			rewrite_item(
				x,
				(struct site){ x->from, x->to, &moving->draft },
				moving->item);
		for (size_t j = 0; x->call && declaration &&
				   j < declaration->references.count;
		     j++)
			if (names_objects(&declaration->references.items[j]))
				rewrite_address(
					x, declaration,
					declaration->references.items[j].node);
	}
	if (!x->dissolves)
		rewrite_folder(x, x->from);
	rewrite_folder(x, x->to);
}
