/*
 * Replaces a variable or an output by its value, once the value and its use are
 * in the same module. If aws_vpc.main moves into a module that was given
 * `vpc_id = aws_vpc.main.id`, var.vpc_id there becomes aws_vpc.main.id. For
 * crossing.h.
 */

#include "refactor/border/crossing.h"

#include "config/tfvars.h"
#include "config/trace.h"

const struct declaration *port_read(const struct crossing *x,
				    const struct folder *folder,
				    const struct hcl *reference,
				    const struct hcl **read)
{
	const struct declaration *declaration = referenced(folder, reference);

	*read = declaration == x->call ? hcl_step_after(reference) : reference;
	if (!x->call)
		return NULL;
	if (declaration == x->call)
		return hcl_is(*read, HCL_MEMBER, NULL)
			       ? folder_output(x->arena, x->call->called,
					       (*read)->name)
			       : NULL;
	return declaration && declaration->kind == DECLARED_VARIABLE &&
			       folder == x->call->called
		       ? declaration
		       : NULL;
}

const struct hcl *port_value(const struct crossing *x,
			     const struct declaration *port)
{
	const struct hcl *argument;

	if (port->kind == DECLARED_OUTPUT)
		return hcl_value(port->node, "value");
	argument =
		setting_value(setting_in(x->arena, x->call->node, port->name));
	return argument && !(hcl_is(argument, HCL_NAME, "null") &&
			     hcl_is(hcl_value(port->node, "nullable"), HCL_NAME,
				    "false"))
		       ? argument
		       : hcl_value(port->node, "default");
}

static const struct folder *folder_of_value(const struct crossing *x,
					    const struct declaration *port)
{
	return port->kind == DECLARED_OUTPUT ? x->call->called
					     : x->call->folder;
}

/* Whether the argument is known to have exactly the variable's type. */
static bool has_type_already(struct crossing *x, const struct declaration *port)
{
	struct facts facts =
		facts_of(x, x->call->folder, port_value(x, port), false);

	return facts.type && !facts.converts &&
	       !strcmp(facts.type,
		       outdented(x->arena, hcl_value(port->node, "type")));
}

/*
 * What the port does besides passing on its value, worded for a message; or
 * NULL. Inlining would lose that.
 */
static const char *own_effect(struct crossing *x,
			      const struct declaration *port)
{
	const struct hcl *type = hcl_value(port->node, "type");

	if (port->again || !port_value(x, port))
		return "has no one value";
	if (hcl_value(port->node, "depends_on"))
		return "has a depends_on";
	if (has_precondition(port))
		return "has a precondition";
	return type && str_find(type->text, STR("optional(")) &&
			       !has_type_already(x, port)
		       ? "fills in optional attributes"
		       : NULL;
}

/*
 * Whether `value` refers to a moving item, and to nothing that stays behind
 * except ports that can be inlined.
 */
static bool all_moves(struct crossing *x, const struct hcl *value)
{
	bool has_moving = false;

	for (const struct hcl *node = value, *read; node;
	     node = hcl_next(node, value, true)) {
		const struct declaration *declaration =
						 referenced(x->from, node),
					 *port = port_read(x, x->from, node,
							   &read);

		if (declaration && moving_at(x, declaration->node))
			has_moving = true;
		else if (declaration && (!port || own_effect(x, port)))
			return false;
	}
	return has_moving;
}

/*
 * A use of the port that cannot be replaced by its value: one in the module's
 * tests, or one that is not simply module.NAME.OUTPUT. NULL if there is none.
 */
static const struct hcl *opaque_use(const struct crossing *x,
				    const struct declaration *port)
{
	VEC_EACH_PTR (const struct reference *reference, port->references)
		if (reference->folder == x->call->called
			    ? reference->usage == USED_IN_TEST && !x->dissolves
			    : reference->folder == x->call->folder &&
				      !x->keeps_files &&
				      !map_get(
					      &x->call_references,
					      BYTES_OF(reference->node->child)))
			return reference->node;
	return port->kind == DECLARED_OUTPUT ? x->call->used_whole : NULL;
}

/* Whether the value of the port moves to the module that uses it. */
static bool is_needless(struct crossing *x, const struct declaration *port)
{
	if (folder_of_value(x, port) != x->from || own_effect(x, port))
		return false;
	return x->dissolves || (!has_validation(port) && !opaque_use(x, port) &&
				!unparsed_reference(x->arena, port) &&
				all_moves(x, port_value(x, port)));
}

bool is_inlined(struct crossing *x, struct site site,
		const struct declaration *port)
{
	if (site.folder == x->to)
		return map_get(&x->needless_ports, BYTES_OF(port));
	return site.target == x->to && !own_effect(x, port);
}

/*
 * A variable's type converts its argument, as set(string) makes a set of a
 * list. Return the function that does the same, such as "toset", or NULL if
 * none is needed. `may_show` says whether a use could tell; a set always shows.
 */
static const char *conversion(struct crossing *x,
			      const struct declaration *port, bool may_show)
{
	const struct hcl *type = hcl_value(port->node, "type"),
			 *value = port_value(x, port);
	enum value_type actual =
		trace_type(x->arena, x->call->folder, value, NULL);
	const char *function;
	bool is_needed;

	if (!type || hcl_is(value, HCL_NAME, "null") ||
	    has_type_already(x, port))
		return NULL;
	function = arena_printf(x->arena, "to%.*s", STR_ARG(type->name));
	if (str_is(type->name, "set"))
		is_needed = actual != TYPE_SET;
	else if (str_is(type->name, "list") || str_is(type->name, "map"))
		is_needed = (may_show || actual == TYPE_SET) &&
			    !hcl_is(value, HCL_CALL, function);
	else if (str_is(type->name, "string"))
		is_needed = may_show && (actual == TYPE_SCALAR ||
					 hcl_is(value, HCL_NAME, NULL));
	else
		is_needed = may_show && actual == TYPE_STRING &&
			    type->kind == HCL_NAME &&
			    !str_is(type->name, "any");
	return is_needed ? function : NULL;
}

static const char *wrapped(struct arena *arena, const char *function,
			   const char *text)
{
	return function ? arena_printf(arena, "%s(%s%s)", function, text,
				       strncmp(text, "<<", 2) != 0 ? "" : "\n")
			: text;
}

/*
 * The port's value, with the conversion and the sensitive() that the port
 * applied.
 */
static const char *converted_text(struct crossing *x,
				  const struct declaration *port, bool may_show,
				  bool as_operand)
{
	const struct folder *folder = folder_of_value(x, port);
	const struct hcl *value = port_value(x, port);
	const char *converts = port->kind == DECLARED_VARIABLE
				       ? conversion(x, port, may_show)
				       : NULL,
		   *marks = is_set_true(port->node, "sensitive") &&
					    !facts_of(x, folder, value,
						      !x->dissolves)
						     .is_sensitive
				    ? "sensitive"
				    : NULL;

	return wrapped(
		x->arena, marks,
		wrapped(x->arena, converts,
			rewritten(x, (struct site){ folder, x->to, NULL },
				  value, as_operand && !converts && !marks)));
}

/*
 * Whether the value is a plain reference, or a word such as null. Those are
 * repeated at each use, since a local would be no shorter.
 */
static bool is_short(const struct hcl *value)
{
	for (value = hcl_unwrap(value);
	     value->kind == HCL_MEMBER || value->kind == HCL_SPLAT ||
	     (value->kind == HCL_INDEX &&
	      !str_find(value->child->next->text, STR("(")));)
		value = value->child;
	return value->kind == HCL_NAME;
}

/* Count the port's uses, and set `*may_show` if one could tell a conversion. */
static size_t count_uses(const struct crossing *x,
			 const struct declaration *port, bool *may_show)
{
	size_t count = 0;

	VEC_EACH_PTR (const struct reference *reference, port->references) {
		if (reference->usage == USED_IN_TEST ||
		    hcl_is_within(reference->node, port->node) ||
		    (port->kind == DECLARED_OUTPUT &&
		     !map_get(&x->call_references,
			      BYTES_OF(reference->node->child))))
			continue;
		count++;
		*may_show |= is_observed(reference->node);
	}
	return count;
}

/*
 * The argument whose value this is, if it has comments that would be lost with
 * the call; or NULL.
 */
static const struct hcl *commented_argument(const struct crossing *x,
					    const struct hcl *value)
{
	const struct hcl *argument = value->parent;

	return x->dissolves && argument->parent == x->call->node &&
			       str_trim(hcl_own_lines(argument)).len >
				       argument->text.len
		       ? argument
		       : NULL;
}

/*
 * Add a local for the port's value. In the caller it gets the module's name in
 * front, as in db_port, since `port` alone would be unclear there.
 */
static const char *add_local(struct crossing *x, const struct declaration *port,
			     const char *text)
{
	const struct hcl *argument = commented_argument(x, port_value(x, port));
	const char *own = str_cstr(x->arena, port->name),
		   *longer = arena_printf(x->arena, "%.*s_%s",
					  STR_ARG(x->call->name), own),
		   *name = name_take(
			   &x->names, x->to, "local",
			   x->is_inward || str_find(port->name, x->call->name)
				   ? own
				   : longer,
			   longer);
	struct str before = STR("  "), after = NO_STR;

	if (argument) {
		before = str_between(hcl_own_lines(argument).ptr,
				     argument->text.ptr);
		after = str_between(str_end(argument->text),
				    str_end(str_trim(hcl_own_lines(argument))));
	}
	strings_add(x->arena, &x->locals,
		    arena_printf(x->arena, "%.*s%s = %s%.*s", STR_ARG(before),
				 name, text, STR_ARG(after)));
	return arena_printf(x->arena, "local.%s", name);
}

/*
 * A value gets a local if it has comments or lines that do not fit the place;
 * or if it is not short, and is used several times or has a member or an index
 * taken.
 */
const char *inlined_text(struct crossing *x, const struct declaration *port,
			 const struct hcl *read)
{
	void **local = map_at(&x->locals_by_port, BYTES_OF(port));
	const struct hcl *value = port_value(x, port), *outer = read->parent;
	bool may_show = false,
	     fits = !commented_argument(x, value) &&
		    (!str_find(value->text, STR("\n")) ||
		     (outer->kind == HCL_ATTRIBUTE &&
		      hcl_margin(outer).len == hcl_margin(value).len));

	if (*local)
		return *local;
	if (fits && (is_short(value) || (count_uses(x, port, &may_show) <= 1 &&
					 !hcl_step_after(read))))
		return converted_text(x, port, is_observed(read),
				      is_operand(read));
	count_uses(x, port, &may_show);
	*local = (void *)add_local(x, port,
				   converted_text(x, port, may_show, false));
	if (!x->dissolves && folder_of_value(x, port) == x->to &&
	    !(port->kind == DECLARED_VARIABLE &&
	      hcl_is_within(value, port->node)))
		draft_replace(&x->e->draft, x->to, value, *local);
	return *local;
}

int ports_drop_inlined(struct crossing *x)
{
	const struct declarations *all = &x->call->called->declarations;

	VEC_EACH (const struct declaration *port, *all) {
		bool unused = false;

		if (port->kind != DECLARED_VARIABLE &&
		    port->kind != DECLARED_OUTPUT)
			continue;
		if (is_needless(x, port))
			map_add(&x->needless_ports, BYTES_OF(port));
		if (!x->dissolves &&
		    map_get(&x->needless_ports, BYTES_OF(port)))
			draft_drop(&x->e->draft, port);
		else if (x->dissolves && opaque_use(x, port))
			return refuse_at(
				x->e->err, opaque_use(x, port),
				"this does not plainly read one output of %s, so no value can take its place; write it as %s.OUTPUT first",
				x->call->spelling, x->call->spelling);
		else if (x->dissolves && own_effect(x, port) &&
			 (count_uses(x, port, &unused) ||
			  has_precondition(port)))
			refuse_at(
				x->e->err, port->node,
				"%s %s, which would be lost with the module; write that out where it is used first",
				declaration_name(port), own_effect(x, port));
	}
	return error_status(x->e->err);
}
