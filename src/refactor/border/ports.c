/*
 * Adds the variables and outputs that pass values between the two modules or
 * roots, or reuses those that are there. For crossing.h.
 */

#include "refactor/border/crossing.h"

#include "hcl/write.h"

const struct hcl *gathered_block(const struct hcl *value, struct str *attribute)
{
	const struct hcl *block = hcl_is(value, HCL_FOR, "{")
					  ? hcl_collection(value)
					  : NULL,
			 *item = hcl_child(value, 4);

	*attribute = block && item ? item->name : value->name;
	if (!block)
		return value->kind == HCL_MEMBER &&
				       value->child->kind == HCL_SPLAT
			       ? value->child->child
			       : NULL;
	return item && !item->next && hcl_is(block->next, HCL_NAME, NULL) &&
			       str_equal(block->next->name,
					 value->child->name) &&
			       item->kind == HCL_MEMBER &&
			       item->child->kind == HCL_NAME &&
			       str_equal(item->child->name,
					 value->child->next->name) &&
			       !str_find(value->text, STR("..."))
		       ? block
		       : NULL;
}

/*
 * A text that is equal for equal values, even if such a loop names its
 * variables differently.
 */
static struct str value_key(struct arena *arena, const struct hcl *value)
{
	struct str attribute;
	const struct hcl *block = gathered_block(hcl_unwrap(value), &attribute);

	value = hcl_unwrap(value);
	if (!block)
		return hcl_text(arena, value, HCL_CANONICAL);
	return str_printf(arena, "%d %.*s %.*s", (int)value->kind,
			  STR_ARG(hcl_text(arena, block, HCL_CANONICAL)),
			  STR_ARG(attribute));
}

/*
 * Index by their values the variables or outputs of `folder` that can serve as
 * `ports`. Between roots, an output may come from either folder.
 */
static void index_ports(struct crossing *x, struct ports *ports,
			const struct folder *folder)
{
	VEC_EACH (const struct declaration *old, folder->declarations) {
		const struct moving_item *moving = moving_at(x, old->node);
		struct port *port;

		if (old->kind != ports->kind || old->again ||
		    !ends_in(x, old, ports->folder) || !port_value(x, old) ||
		    (moving && moving->is_unwritten) ||
		    draft_covers(&x->e->draft, old->node))
			continue;
		port = MAP_ENSURE(&ports->by_value,
				  value_key(x->arena, port_value(x, old)),
				  struct port);
		if (!port->name)
			*port = (struct port){ str_cstr(x->arena,
							moving ? moving->name
							       : old->name),
					       .declaration = old };
	}
}

/*
 * An existing port can be reused unless it would make the value sensitive, or
 * convert it to another type.
 */
static bool serves(struct crossing *x, const struct declaration *port,
		   const struct folder *folder, const struct hcl *value)
{
	const struct hcl *type = hcl_value(port->node, "type");
	struct facts facts = facts_of(x, folder, value, true);

	if (facts.is_plain && is_set_true(port->node, "sensitive"))
		return false;
	if (!type || hcl_is(type, HCL_NAME, "any"))
		return true;
	return facts.type ? !strcmp(facts.type, outdented(x->arena, type))
			  : !str_find(type->text, STR("object(")) &&
				    !str_find(type->text, STR("set("));
}

const struct hcl *carried_value(struct arena *arena,
				const struct carried *carried,
				const char *spelling)
{
	return hcl_parse_expression(arena,
				    str_printf(arena, "%s%s%s", carried->before,
					       spelling, carried->after),
				    NO_ERRORS(arena));
}

/*
 * Shorten an output's name, since the caller puts the module's name in front:
 * module.web.security_group_id, not module.web.web_security_group_id.
 */
static const char *output_name(const struct crossing *x, const char *name)
{
	const char *rest = str_starts(str_from(name), x->call->name)
				   ? name + x->call->name.len
				   : "";

	if (!strncmp(name, "this_", strlen("this_")))
		return name + strlen("this_");
	return *rest == '_' && strchr(rest + 1, '_') && is_letter(rest[1])
		       ? rest + 1
		       : name;
}

static const char *take_port_name(struct crossing *x, const struct ports *ports,
				  const struct carried *carried)
{
	bool is_variable = ports->kind == DECLARED_VARIABLE;
	const char *name = carried->name;

	if (is_variable && is_meta_argument(str_from(name)))
		name = carried->longer_name;
	else if (!is_variable && x->call)
		name = output_name(x, name);
	return name_take(&x->names, ports->folder,
			 is_variable ? "var" : OUTPUT_KIND, name,
			 carried->longer_name);
}

struct port *port_for(struct crossing *x, struct site site,
		      const struct declaration *declaration,
		      const struct carried *carried)
{
	struct ports *ports = &x->ports[side_of(x, site.target)];
	const struct hcl *value = carried_value(
		x->arena, carried, declaration ? declaration->spelling : "");
	const struct hcl *moved =
		carried_value(x->arena, carried,
			      declaration ? spelling_of(x, declaration) : "");
	void **known;
	struct port *port;

	if (map_add(&ports->by_value, STR(""))) {
		index_ports(x, ports, x->from);
		index_ports(x, ports, x->to);
	}
	known = map_at(&ports->by_value, value_key(x->arena, moved));
	port = *known;
	if (!port || (x->call && port->declaration &&
		      !serves(x, port->declaration, site.folder, value))) {
		*known = port = NEW(x->arena, struct port, 1);
		*port = (struct port){ take_port_name(x, ports, carried),
				       str_cstr(x->arena, moved->text), value,
				       .folder = site.folder };
		VEC_ADD(x->arena, ports->added, port);
	}
	if (declaration && declaration->kind < DECLARED_CALL)
		map_put(&ports->by_block, BYTES_OF(declaration), port);
	return port;
}

const char *port_reference(const struct crossing *x,
			   const struct folder *target, const struct port *port)
{
	return arena_printf(x->arena, "%s.%s",
			    target == x->call->called ? "var"
						      : x->call->spelling,
			    port->name);
}

static int compare_ports(const void *left, const void *right)
{
	return strcmp((*(struct port *const *)left)->name,
		      (*(struct port *const *)right)->name);
}

/*
 * The text of a new variable or output block. A root's output must be marked if
 * any part of its value is sensitive.
 */
static const char *block_of(struct crossing *x, const struct port *port,
			    bool is_variable)
{
	struct facts facts = facts_of(x, port->folder, port->value, true);
	const struct hcl *description =
		facts.description ? facts.description : port->description;
	struct buf body = { .arena = x->arena };

	if (port->only_orders)
		buf_puts(&body, "\ndescription = \"Only for depends_on.\"");
	else if (description && x->call)
		buf_printf(&body, "\ndescription = %s",
			   outdented(x->arena, description));
	if (!is_variable)
		buf_printf(&body, "\nvalue = %s", port->expression);
	else if (facts.type && !(facts.converts && port->is_observed))
		buf_printf(&body, "\ntype = %s", facts.type);
	else
		buf_puts(&body, "\ntype = any");
	if (facts.is_sensitive ||
	    (x->roots ? facts.has_secret
		      : facts.has_only_secrets && !port->shows_shape))
		buf_puts(&body, "\nsensitive = true");
	if (facts.is_ephemeral && x->call)
		buf_puts(&body, "\nephemeral = true");
	return arena_printf(x->arena, "%s \"%s\" {%s\n}",
			    is_variable ? "variable" : "output", port->name,
			    indented(x->arena, STR("  "), buf_cstr(&body)));
}

static void declare(struct crossing *x, struct ports *ports)
{
	struct strings blocks = { 0 };

	VEC_SORT(ports->added, compare_ports);
	VEC_EACH (struct port *port, ports->added)
		strings_add(
			x->arena, &blocks,
			block_of(x, port, ports->kind == DECLARED_VARIABLE));
	declarations_write(x, ports->folder, ports->kind,
			   strings_joined(x->arena, &blocks, "\n\n"));
}

/* Between roots, `variables` are the outputs that the destination reads. */
void ports_write(struct crossing *x)
{
	struct ports *variables = &x->ports[x->is_inward ? AFTER : BEFORE],
		     *outputs = &x->ports[x->is_inward ? BEFORE : AFTER];
	const struct hcl *last = NULL;
	struct strings lines = { 0 };

	declare(x, variables);
	declare(x, outputs);
	if (!x->call || !variables->added.count)
		return;
	VEC_EACH (struct port *port, variables->added)
		strings_add(x->arena, &lines,
			    arena_printf(x->arena, "%s = %s", port->name,
					 port->expression));
	HCL_EACH (item, x->call->node)
		if (item->kind == HCL_ATTRIBUTE &&
		    !is_meta_argument(item->name) &&
		    !draft_covers(&x->e->draft, item))
			last = item;
	if (last)
		draft_add_lines(&x->e->draft, last,
				strings_joined(x->arena, &lines, "\n"));
	else
		call_add_paragraph(x, strings_joined(x->arena, &lines, "\n"));
	if (x->call->called->runs.count)
		error_warn(x->e->err,
			   "%s: the tests of this module must now set %s",
			   hcl_place(x->arena, x->call->called->runs.items[0]),
			   variables->added.items[0]->name);
}
