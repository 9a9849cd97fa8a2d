/* object_member() and trace_type() of trace.h. */

#include "config/follow.h"
#include "config/literals.h"
#include "config/trace.h"
#include "hcl/write.h"

struct sorter {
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

static enum value_type type_of_constraint(struct sorter *s,
					  const struct hcl *type,
					  const struct part_of *part)
{
	static const struct {
		const char *name;
		enum value_type sort;
	} types[] = {
		{ "string", TYPE_STRING }, { "number", TYPE_SCALAR },
		{ "bool", TYPE_SCALAR },   { "list", TYPE_LIST },
		{ "tuple", TYPE_LIST },	   { "map", TYPE_MAP },
		{ "object", TYPE_MAP },	   { "set", TYPE_SET },
	};

	if (!type)
		return TYPE_UNSURE;
	if (hcl_is(type, HCL_CALL, "optional"))
		return type_of_constraint(s, type->child, part);
	for (size_t i = 0; !part && i < COUNT_OF(types); i++)
		if (str_is(type->name, types[i].name))
			return types[i].sort;
	if (!part || !hcl_is(type, HCL_CALL, NULL) ||
	    str_is(type->name, "tuple"))
		return TYPE_UNSURE;
	return type_of_constraint(
		s,
		str_is(type->name, "object")
			? object_member(s->arena, type->child, part->name)
			: type->child,
		part->then);
}

static enum value_type value_type(struct sorter *s, const struct folder *folder,
				  const struct hcl *node,
				  const struct part_of *part);

/* That of `first` and all that follow it, if they have the same. */
static enum value_type common_sort(struct sorter *s,
				   const struct folder *folder,
				   const struct hcl *first,
				   const struct part_of *part)
{
	enum value_type common = TYPE_UNSURE;

	for (; first; first = first->next) {
		const struct hcl *value =
			first->kind == HCL_ITEM ? first->child->next : first;
		enum value_type sort;

		if (part && value->kind == HCL_TUPLE && !value->child)
			continue;
		sort = value_type(s, folder, value, part);
		if (!sort || (common && sort != common))
			return TYPE_UNSURE;
		common = sort;
	}
	return common;
}

/* The same for the items of a tuple or an object, remembered if there are many. */
static enum value_type type_of_items(struct sorter *s,
				     const struct folder *folder,
				     const struct hcl *node,
				     const struct part_of *part)
{
	struct buf question = { .arena = s->arena };
	enum value_type *answer;

	if (!literal_of(node))
		return common_sort(s, folder, node->child, part);
	for (const struct part_of *step = part; step; step = step->then)
		buf_printf(&question, "%d%.*s\n", (int)step->kind,
			   STR_ARG(step->name));
	answer = map_get(&literal_of(node)->sorts, buf_str(&question));
	if (!answer) {
		answer = MAP_ENSURE(&literal_of(node)->sorts,
				    buf_str(&question), enum value_type);
		*answer = common_sort(s, folder, node->child, part);
	}
	return *answer;
}

static enum value_type type_of_call(struct sorter *s,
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
		return part ? common_sort(s, folder, call->child, part)
			    : TYPE_LIST;
	if (str_is(call->name, "slice"))
		return value_type(s, folder, call->child, part);
	if (str_is(call->name, "element"))
		return value_type(s, folder, call->child,
				  &(struct part_of){ ITS_ITEMS, .then = part });
	if (str_is(call->name, "toset") || str_is(call->name, "fileset"))
		return part ? TYPE_UNSURE : TYPE_SET;
	return !part && (str_is(call->name, "merge") ||
			 str_is(call->name, "tomap") ||
			 str_is(call->name, "zipmap"))
		       ? TYPE_MAP
		       : TYPE_UNSURE;
}

/* Of a variable without a type, the default tells a map from a list, and no more. */
static enum value_type type_of_variable(struct sorter *s,
					const struct declaration *variable,
					const struct part_of *part)
{
	const struct hcl *type = hcl_value(variable->node, "type");

	if (is_redeclared(variable))
		return TYPE_UNSURE;
	if (!part && (!type || hcl_is(type, HCL_NAME, "any")) &&
	    hcl_is(hcl_value(variable->node, "default"), HCL_OBJECT, NULL))
		return TYPE_MAP;
	return type_of_constraint(s, type, part);
}

/* The last binder of a `for` stands for an item of its collection. */
static enum value_type type_of_name(struct sorter *s,
				    const struct folder *folder,
				    const struct hcl *name,
				    const struct part_of *part)
{
	const struct hcl *binder = hcl_binding(name, name->name);

	if (!hcl_is(binder, HCL_BINDER, NULL) ||
	    binder->next->kind == HCL_BINDER || ++s->hops > MAX_FOLLOWED)
		return TYPE_UNSURE;
	return value_type(s, folder, binder->next,
			  &(struct part_of){ ITS_ITEMS, .then = part });
}

static enum value_type value_type(struct sorter *s, const struct folder *folder,
				  const struct hcl *node,
				  const struct part_of *part)
{
	const struct declaration *declaration =
		referenced(folder, node = hcl_bare(node));

	if (!node || (declaration && ++s->hops > MAX_FOLLOWED))
		return TYPE_UNSURE;
	if (declaration)
		return declaration->kind == DECLARED_VARIABLE
			       ? type_of_variable(s, declaration, part)
			       : value_type(s, folder,
					    follow(s->arena,
						   &(struct scope){
							   .folder = folder },
						   node),
					    part);
	switch (node->kind) {
	case HCL_QUOTED:
	case HCL_HEREDOC:
		return part ? TYPE_UNSURE : TYPE_STRING;
	case HCL_NUMBER:
	case HCL_BINARY:
		return TYPE_SCALAR;
	case HCL_TUPLE:
		return part ? type_of_items(s, folder, node, part->then)
			    : TYPE_LIST;
	case HCL_OBJECT:
		if (part && part->kind == ITS_MEMBER)
			return value_type(
				s, folder,
				object_member(s->arena, node, part->name),
				part->then);
		return part ? type_of_items(s, folder, node, part->then)
			    : TYPE_MAP;
	case HCL_CONDITIONAL:
		return common_sort(s, folder, node->child->next, part);
	case HCL_CALL:
		return type_of_call(s, folder, node, part);
	case HCL_NAME:
		return type_of_name(s, folder, node, part);
	case HCL_FOR:
		if (part && str_is(node->name, "["))
			return value_type(s, folder, hcl_collection(node)->next,
					  part->then);
		return part			 ? TYPE_UNSURE
		       : str_is(node->name, "{") ? TYPE_MAP
						 : TYPE_LIST;
	case HCL_MEMBER:
	case HCL_INDEX:
		return hcl_ends_in_splat(node)
			       ? TYPE_UNSURE
			       : value_type(s, folder, node->child,
					    &(struct part_of){
						    node->kind == HCL_MEMBER
							    ? ITS_MEMBER
							    : ITS_ITEMS,
						    node->name, .then = part });
	default:
		return TYPE_UNSURE;
	}
}

enum value_type trace_type(struct arena *arena, const struct folder *folder,
			   const struct hcl *node, const struct part_of *part)
{
	return value_type(&(struct sorter){ .arena = arena }, folder, node,
			  part);
}
