/* Variables and outputs whose values take their place, since both ends are now on one side. */

#include "refactor/border/crossing.h"

#include "config/tfvars.h"
#include "config/trace.h"

struct inlining {
	bool is_decided, goes;
	const char *local; /* that holds its value */
};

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

static bool has_type_already(struct crossing *x, const struct declaration *port)
{
	struct facts facts =
		facts_of(x, x->call->folder, port_value(x, port), false);

	return facts.type && !facts.converts &&
	       !strcmp(facts.type,
		       outdented(x->arena, hcl_value(port->node, "type")));
}

/* What a port does besides passing its value on, which the value alone would not; or NULL. */
static const char *own_effect(struct crossing *x,
			      const struct declaration *port)
{
	const struct hcl *type = hcl_value(port->node, "type");

	if (port->again || !port_value(x, port))
		return "has no one value";
	if (hcl_value(port->node, "depends_on"))
		return "has a depends_on";
	return type && str_find(type->text, STR("optional(")) &&
			       !has_type_already(x, port)
		       ? "fills in optional attributes"
		       : NULL;
}

/* Whether the value names a traveller, and nothing that stays behind. */
static bool leaves_whole(struct crossing *x, const struct hcl *value)
{
	bool has_traveller = false;

	for (const struct hcl *node = value, *read; node;
	     node = hcl_next(node, value, true)) {
		const struct declaration *declaration =
						 referenced(x->from, node),
					 *port = port_read(x, x->from, node,
							   &read);

		if (declaration && traveller_at(x, declaration->node))
			has_traveller = true;
		else if (declaration && (!port || own_effect(x, port)))
			return false;
	}
	return has_traveller;
}

/* A reading that is not plainly module.NAME.OUTPUT, or one in the module's tests, cannot be replaced. */
static const struct hcl *stubborn_use(const struct crossing *x,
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

static struct inlining *inlining_of(struct crossing *x,
				    const struct declaration *port)
{
	struct inlining *inlining =
		MAP_ENSURE(&x->inlined, BYTES_OF(port), struct inlining);

	if (!inlining->is_decided)
		inlining->goes = folder_of_value(x, port) == x->from &&
				 !own_effect(x, port) &&
				 (x->dissolves ||
				  (!stubborn_use(x, port) &&
				   !unparsed_reference(x->arena, port) &&
				   leaves_whole(x, port_value(x, port))));
	inlining->is_decided = true;
	return inlining;
}

bool is_inlined(struct crossing *x, struct site site,
		const struct declaration *port)
{
	return site.target == x->to &&
	       (site.folder == x->from ? !own_effect(x, port)
				       : inlining_of(x, port)->goes);
}

/* The function that converts as the variable's type did, if that could show; or NULL. */
static const char *conversion(struct crossing *x,
			      const struct declaration *port, bool may_show)
{
	const struct hcl *type = hcl_value(port->node, "type"),
			 *value = port_value(x, port);
	enum value_type sort =
		trace_type(x->arena, x->call->folder, value, NULL);

	if (!type || hcl_is(value, HCL_NAME, "null") ||
	    has_type_already(x, port))
		return NULL;
	if (str_is(type->name, "set"))
		return sort == TYPE_SET ? NULL : "toset";
	if (str_is(type->name, "list") || str_is(type->name, "map"))
		return (may_show || sort == TYPE_SET) &&
				       !hcl_is(value, HCL_CALL,
					       arena_printf(
						       x->arena, "to%.*s",
						       STR_ARG(type->name)))
			       ? arena_printf(x->arena, "to%.*s",
					      STR_ARG(type->name))
			       : NULL;
	if (str_is(type->name, "string"))
		return may_show && (sort == TYPE_SCALAR ||
				    hcl_is(value, HCL_NAME, NULL))
			       ? "tostring"
			       : NULL;
	return may_show && sort == TYPE_STRING && type->kind == HCL_NAME &&
			       !str_is(type->name, "any")
		       ? arena_printf(x->arena, "to%.*s", STR_ARG(type->name))
		       : NULL;
}

static const char *wrapped(struct arena *arena, const char *function,
			   const char *text)
{
	return function ? arena_printf(arena, "%s(%s%s)", function, text,
				       strncmp(text, "<<", 2) != 0 ? "" : "\n")
			: text;
}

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

/* A name, or a word such as null, is as good in each place as a local would be. */
static bool is_short(const struct hcl *value)
{
	for (value = hcl_bare(value);
	     value->kind == HCL_MEMBER || value->kind == HCL_SPLAT ||
	     (value->kind == HCL_INDEX &&
	      !str_find(value->child->next->text, STR("(")));)
		value = value->child;
	return value->kind == HCL_NAME;
}

/* `*may_show` is set if one of them could tell a conversion. */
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

/* The call's argument for a variable, if the call goes and the argument has comments of its own; or NULL. */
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

/* In the caller, a name such as `port` would not say whose it is. */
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

/* A value that is needed several times, is picked from or has lines or comments of its own gets a local. */
const char *inlined_text(struct crossing *x, const struct declaration *port,
			 const struct hcl *read)
{
	struct inlining *inlining = inlining_of(x, port);
	const struct hcl *value = port_value(x, port), *outer = read->parent;
	bool may_show = false,
	     fits = !commented_argument(x, value) &&
		    (!str_find(value->text, STR("\n")) ||
		     (outer->kind == HCL_ATTRIBUTE &&
		      hcl_margin(outer).len == hcl_margin(value).len));

	if (inlining->local)
		return inlining->local;
	if (fits && (is_short(value) || (count_uses(x, port, &may_show) <= 1 &&
					 !hcl_step_after(read))))
		return converted_text(x, port, is_observed(read),
				      hcl_step_after(read) ||
					      outer->kind == HCL_UNARY ||
					      outer->kind == HCL_BINARY ||
					      outer->kind == HCL_CONDITIONAL);
	count_uses(x, port, &may_show);
	inlining->local =
		add_local(x, port, converted_text(x, port, may_show, false));
	if (!x->dissolves && folder_of_value(x, port) == x->to &&
	    !(port->kind == DECLARED_VARIABLE &&
	      hcl_is_within(value, port->node)))
		draft_replace(&x->e->draft, x->to, value, inlining->local);
	return inlining->local;
}

int ports_drop_inlined(struct crossing *x)
{
	const struct declarations *all = &x->call->called->declarations;

	VEC_EACH (const struct declaration *port, *all) {
		bool unused = false;

		if (port->kind != DECLARED_VARIABLE &&
		    port->kind != DECLARED_OUTPUT)
			continue;
		if (!x->dissolves && inlining_of(x, port)->goes)
			draft_drop(&x->e->draft, port);
		else if (x->dissolves && stubborn_use(x, port))
			return refuse_at(
				x->e->err, stubborn_use(x, port),
				"this does not plainly read one output of %s, so no value can take its place; write it as %s.OUTPUT first",
				x->call->spelling, x->call->spelling);
		else if (x->dissolves && own_effect(x, port) &&
			 count_uses(x, port, &unused))
			refuse_at(
				x->e->err, port->node,
				"%s %s, which would be lost with the module; write that out where it is used first",
				declaration_name(port), own_effect(x, port));
	}
	return error_status(x->e->err);
}
