/*
 * Infers the type of an expression: object_member() and trace_type() of
 * trace.h.
 */

#include "config/follow.h"
#include "config/literals.h"
#include "config/trace.h"
#include "hcl/write.h"

struct typer {
	struct arena *arena;
	size_t hops;
};

const struct hcl *object_member(struct arena *arena, const struct hcl *object,
				struct str name)
{
	if (literal_of(object))
		return map_get(&literal_of(object)->members, name);
	for (const struct hcl *item = hcl_child(object, 0);
	     item && item->kind == HCL_ITEM; item = item->next) {
		struct str key = literal_text(arena, item->child);

		if (key.ptr && str_equal(key, name))
			return item->child->next;
	}
	return NULL;
}

/*
 * Read a variable's `type`. For list(object({ id = string })), the part "items,
 * then id" is a string.
 */
static enum value_type type_of_constraint(struct typer *t,
					  const struct hcl *type,
					  const struct part_of *part)
{
	static const struct {
		const char *name;
		enum value_type type;
	} types[] = {
		{ "string", TYPE_STRING }, { "number", TYPE_SCALAR },
		{ "bool", TYPE_SCALAR },   { "list", TYPE_LIST },
		{ "tuple", TYPE_LIST },	   { "map", TYPE_MAP },
		{ "object", TYPE_MAP },	   { "set", TYPE_SET },
	};

	if (!type)
		return TYPE_UNSURE;
	if (hcl_is(type, HCL_CALL, "optional"))
		return type_of_constraint(t, type->child, part);
	for (size_t i = 0; !part && i < COUNT_OF(types); i++)
		if (str_is(type->name, types[i].name))
			return types[i].type;
	if (!part || !hcl_is(type, HCL_CALL, NULL) ||
	    str_is(type->name, "tuple"))
		return TYPE_UNSURE;
	return type_of_constraint(
		t,
		str_is(type->name, "object")
			? object_member(t->arena, type->child, part->name)
			: type->child,
		part->then);
}

static enum value_type value_type(struct typer *t, const struct folder *folder,
				  const struct hcl *node,
				  const struct part_of *part);

/*
 * The type that `first` and all its later siblings share; or TYPE_UNSURE. An
 * empty tuple says nothing about its items, and is skipped.
 */
static enum value_type common_type(struct typer *t, const struct folder *folder,
				   const struct hcl *first,
				   const struct part_of *part)
{
	enum value_type common = TYPE_UNSURE;

	for (; first; first = first->next) {
		const struct hcl *value =
			first->kind == HCL_ITEM ? first->child->next : first;
		enum value_type found;

		if (part && value->kind == HCL_TUPLE && !value->child)
			continue;
		found = value_type(t, folder, value, part);
		if (!found || (common && found != common))
			return TYPE_UNSURE;
		common = found;
	}
	return common;
}

/* The common type of a tuple's or an object's items, cached for long ones. */
static enum value_type type_of_items(struct typer *t,
				     const struct folder *folder,
				     const struct hcl *node,
				     const struct part_of *part)
{
	struct buf question = { .arena = t->arena };
	enum value_type *answer;

	if (!literal_of(node))
		return common_type(t, folder, node->child, part);
	for (const struct part_of *step = part; step; step = step->then)
		buf_printf(&question, "%d%.*s\n", (int)step->kind,
			   STR_ARG(step->name));
	answer = map_get(&literal_of(node)->types, buf_str(&question));
	if (!answer) {
		answer = MAP_ENSURE(&literal_of(node)->types,
				    buf_str(&question), enum value_type);
		*answer = common_type(t, folder, node->child, part);
	}
	return *answer;
}

static enum value_type type_of_call(struct typer *t,
				    const struct folder *folder,
				    const struct hcl *call,
				    const struct part_of *part)
{
	static const char *const strings[] = {
		"basename",  "cidrhost",   "cidrsubnet", "format", "join",
		"lower",     "md5",	   "replace",	 "sha1",   "sha256",
		"substr",    "title",	   "tostring",	 "trim",   "trimprefix",
		"trimspace", "trimsuffix", "upper",	 NULL
	};
	static const char *const string_lists[] = { "cidrsubnets", "compact",
						    "formatlist",  "keys",
						    "sort",	   "split",
						    NULL };
	static const char *const lists[] = { "concat", "distinct", "reverse",
					     "tolist", "values",   NULL };

	if (str_among(call->name, strings))
		return part ? TYPE_UNSURE : TYPE_STRING;
	if (str_among(call->name, string_lists))
		return !part	    ? TYPE_LIST
		       : part->then ? TYPE_UNSURE
				    : TYPE_STRING;
	if (str_among(call->name, lists))
		return part ? common_type(t, folder, call->child, part)
			    : TYPE_LIST;
	if (str_is(call->name, "slice"))
		return value_type(t, folder, call->child, part);
	if (str_is(call->name, "element"))
		return value_type(t, folder, call->child,
				  &(struct part_of){ ITS_ITEMS, .then = part });
	if (str_is(call->name, "toset") || str_is(call->name, "fileset"))
		return part ? TYPE_UNSURE : TYPE_SET;
	return !part && (str_is(call->name, "merge") ||
			 str_is(call->name, "tomap") ||
			 str_is(call->name, "zipmap"))
		       ? TYPE_MAP
		       : TYPE_UNSURE;
}

/*
 * If a variable has no type, or `any`, an object as its default shows that it
 * is a map. Nothing else is inferred from a default.
 */
static enum value_type type_of_variable(struct typer *t,
					const struct declaration *variable,
					const struct part_of *part)
{
	const struct hcl *type = hcl_value(variable->node, "type");

	if (is_redeclared(variable))
		return TYPE_UNSURE;
	if (!part && (!type || hcl_is(type, HCL_NAME, "any")) &&
	    hcl_is(hcl_value(variable->node, "default"), HCL_OBJECT, NULL))
		return TYPE_MAP;
	return type_of_constraint(t, type, part);
}

/* The last variable of a `for` has the type of the collection's items. */
static enum value_type type_of_name(struct typer *t,
				    const struct folder *folder,
				    const struct hcl *name,
				    const struct part_of *part)
{
	const struct hcl *binder = hcl_binding(name, name->name);

	if (!hcl_is(binder, HCL_BINDER, NULL) ||
	    binder->next->kind == HCL_BINDER || ++t->hops > MAX_FOLLOWED)
		return TYPE_UNSURE;
	return value_type(t, folder, binder->next,
			  &(struct part_of){ ITS_ITEMS, .then = part });
}

static enum value_type value_type(struct typer *t, const struct folder *folder,
				  const struct hcl *node,
				  const struct part_of *part)
{
	const struct declaration *declaration =
		referenced(folder, node = hcl_unwrap(node));
	struct scope scope = { .folder = folder };
	struct part_of wider = { ITS_ITEMS, .then = part };

	if (!node || (declaration && ++t->hops > MAX_FOLLOWED))
		return TYPE_UNSURE;
	if (declaration && declaration->kind == DECLARED_VARIABLE)
		return type_of_variable(t, declaration, part);
	if (declaration)
		return value_type(t, folder, follow(t->arena, &scope, node),
				  part);
	switch (node->kind) {
	case HCL_QUOTED:
	case HCL_HEREDOC:
		return part ? TYPE_UNSURE : TYPE_STRING;
	case HCL_NUMBER:
	case HCL_BINARY:
		return TYPE_SCALAR;
	case HCL_TUPLE:
		return part ? type_of_items(t, folder, node, part->then)
			    : TYPE_LIST;
	case HCL_OBJECT:
		if (part && part->kind == ITS_MEMBER)
			return value_type(
				t, folder,
				object_member(t->arena, node, part->name),
				part->then);
		return part ? type_of_items(t, folder, node, part->then)
			    : TYPE_MAP;
	case HCL_CONDITIONAL:
		return common_type(t, folder, node->child->next, part);
	case HCL_CALL:
		return type_of_call(t, folder, node, part);
	case HCL_NAME:
		return type_of_name(t, folder, node, part);
	case HCL_FOR:
		if (part && str_is(node->name, "["))
			return value_type(t, folder, hcl_collection(node)->next,
					  part->then);
		return part			 ? TYPE_UNSURE
		       : str_is(node->name, "{") ? TYPE_MAP
						 : TYPE_LIST;
	case HCL_MEMBER:
	case HCL_INDEX:
		if (hcl_ends_in_splat(node))
			return TYPE_UNSURE;
		wider.kind = node->kind == HCL_MEMBER ? ITS_MEMBER : ITS_ITEMS;
		wider.name = node->name;
		return value_type(t, folder, node->child, &wider);
	default:
		return TYPE_UNSURE;
	}
}

enum value_type trace_type(struct arena *arena, const struct folder *folder,
			   const struct hcl *node, const struct part_of *part)
{
	return value_type(&(struct typer){ .arena = arena }, folder, node,
			  part);
}
