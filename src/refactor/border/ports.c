/*
 * Adds the variables and outputs that pass values between the two modules, or
 * reuses those that the module has. For crossing.h.
 */

#include "refactor/border/crossing.h"

#include "hcl/write.h"

/* A text that is equal for equal expressions, whatever their layout. */
static struct str value_key(struct arena *arena, const struct hcl *value)
{
	return hcl_text(arena, hcl_unwrap(value), HCL_CANONICAL);
}

/* Index the module's existing variables or outputs by their values, once. */
static void index_ports(struct crossing *x, struct ports *ports,
			enum declared kind)
{
	if (!map_add(&ports->by_value, STR("")))
		return;
	VEC_EACH (const struct declaration *old,
		  x->call->called->declarations) {
		const struct hcl *value = old->kind == kind && !old->again
						  ? port_value(x, old)
						  : NULL;
		struct port *port;

		if (!value || draft_covers(&x->e->draft, old->node))
			continue;
		port = MAP_ENSURE(&ports->by_value, value_key(x->arena, value),
				  struct port);
		if (!port->name)
			*port = (struct port){ str_cstr(x->arena, old->name),
					       .declaration = old };
	}
}

/*
 * An existing port can be reused unless it would make the value sensitive, or
 * convert it to another type.
 */
static bool serves(struct crossing *x, const struct port *port,
		   const struct folder *folder, const struct hcl *value)
{
	const struct hcl *type = hcl_value(port->declaration->node, "type");
	struct facts facts = facts_of(x, folder, value, true);

	if (facts.is_plain && is_set_true(port->declaration->node, "sensitive"))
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
	return hcl_parse_expression(
		arena,
		str_from(arena_printf(arena, "%s%s%s", carried->before,
				      spelling, carried->after)),
		&(struct error){ .arena = arena });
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

struct port *port_for(struct crossing *x, struct site site,
		      const struct declaration *declaration,
		      const struct carried *carried)
{
	bool is_variable = site.target == x->call->called;
	struct ports *ports = is_variable ? &x->variables : &x->outputs;
	const struct hcl *value = carried_value(
				 x->arena, carried,
				 declaration ? declaration->spelling : ""),
			 *moved = carried_value(
				 x->arena, carried,
				 declaration ? spelling_of(x, declaration)
					     : "");
	const char *name = !is_variable ? output_name(x, carried->name)
			   : is_meta_argument(str_from(carried->name))
				   ? carried->longer_name
				   : carried->name;
	void **known;
	struct port *port;

	index_ports(x, ports,
		    is_variable ? DECLARED_VARIABLE : DECLARED_OUTPUT);
	known = map_at(&ports->by_value, value_key(x->arena, moved));
	port = *known;
	if (!port ||
	    (port->declaration && !serves(x, port, site.folder, value))) {
		*known = port = NEW(x->arena, struct port, 1);
		*port = (struct port){ name_take(&x->names, x->call->called,
						 is_variable ? "var"
							     : OUTPUT_KIND,
						 name, carried->longer_name),
				       str_cstr(x->arena, moved->text), value,
				       .folder = site.folder };
		VEC_ADD(x->arena, ports->added, port);
	}
	if (declaration && declaration->kind < DECLARED_CALL)
		*map_at(&ports->by_block, BYTES_OF(declaration)) = port;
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

/* The text of a new variable or output block. */
static const char *block_of(struct crossing *x, const struct port *port,
			    bool is_variable)
{
	struct facts facts = facts_of(x, port->folder, port->value, true);
	const struct hcl *description =
		facts.description ? facts.description : port->description;
	struct strings lines = { 0 };
	const char *head =
		arena_printf(x->arena, "%s \"%s\"",
			     is_variable ? "variable" : "output", port->name);

	if (port->only_orders)
		strings_add(x->arena, &lines,
			    "description = \"Only for depends_on.\"");
	else if (description)
		strings_add(x->arena, &lines,
			    arena_printf(x->arena, "description = %s",
					 outdented(x->arena, description)));
	if (!is_variable)
		strings_add(
			x->arena, &lines,
			arena_printf(x->arena, "value = %s", port->expression));
	else
		strings_add(x->arena, &lines,
			    arena_printf(x->arena, "type = %s",
					 facts.type && !(facts.converts &&
							 port->is_observed)
						 ? facts.type
						 : "any"));
	if (facts.is_sensitive ||
	    (facts.has_only_secrets && !port->shows_shape))
		strings_add(x->arena, &lines, "sensitive = true");
	if (facts.is_ephemeral)
		strings_add(x->arena, &lines, "ephemeral = true");
	return arena_printf(x->arena, "%s {\n  %s\n}", head,
			    indented(x->arena, STR("  "),
				     strings_joined(x->arena, &lines, "\n")));
}

static void declare(struct crossing *x, struct ports *ports, enum declared kind,
		    const char *file)
{
	struct strings blocks = { 0 };

	VEC_SORT(ports->added, compare_ports);
	VEC_EACH (struct port *port, ports->added)
		strings_add(x->arena, &blocks,
			    block_of(x, port, kind == DECLARED_VARIABLE));
	if (blocks.count)
		editor_append(x->e,
			      file_for_kind(x, x->call->called, kind, file),
			      strings_joined(x->arena, &blocks, "\n\n"),
			      x->call->folder);
}

void ports_write(struct crossing *x)
{
	const struct hcl *last = NULL;
	struct strings lines = { 0 };

	declare(x, &x->variables, DECLARED_VARIABLE, "variables.tf");
	declare(x, &x->outputs, DECLARED_OUTPUT, "outputs.tf");
	if (!x->variables.added.count)
		return;
	VEC_EACH (struct port *port, x->variables.added)
		strings_add(x->arena, &lines,
			    arena_printf(x->arena, "%s = %s", port->name,
					 port->expression));
	for (const struct hcl *item = x->call->node->child; item;
	     item = item->next)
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
			   x->variables.added.items[0]->name);
}
