/* Reads literal values through locals and variables. See spelled.h. */

#include "config/spelled.h"

#include "config/literals.h"
#include "config/trace.h"

/*
 * A limit on the work. If each local names the one before it twice, the value
 * doubles at each step.
 */
#define MAX_REFERENCES 100000

struct reader {
	struct arena *arena;
	struct spelled *flags;
	size_t references, depth;
};

static const struct hcl *resolve(struct reader *r, struct scope *scope,
				 const struct hcl *node);

/*
 * The value that a step such as local.zones[var.env] picks from an object
 * literal; or NULL.
 */
static const struct hcl *take_step(struct reader *r, struct scope *scope,
				   const struct hcl *step)
{
	struct scope of_object = *scope, of_key = *scope;
	const struct hcl *object = resolve(r, &of_object, step->child), *member;
	struct str name =
		step->kind == HCL_MEMBER
			? step->name
			: literal_text(r->arena,
				       resolve(r, &of_key, step->child->next));

	member = name.ptr && object->kind == HCL_OBJECT
			 ? object_member(r->arena, object, name)
			 : NULL;
	if (member)
		*scope = of_object;
	return member;
}

/*
 * Follow one reference or step; NULL if that is not possible. A variable of a
 * set type is not followed, since a set reorders the items that it is given.
 */
static const struct hcl *take_reference(struct reader *r, struct scope *scope,
					const struct hcl *node)
{
	const struct declaration *declaration = referenced(scope->folder, node);

	if (!declaration)
		return node->kind == HCL_MEMBER || node->kind == HCL_INDEX
			       ? take_step(r, scope, node)
			       : NULL;
	if (declaration->kind == DECLARED_VARIABLE) {
		const struct hcl *type = hcl_value(declaration->node, "type");

		r->flags->varies = true;
		r->flags->is_guess |= !scope->calls;
		if (type && str_find(type->text, STR("set(")) &&
		    !hcl_is(type, HCL_CALL, "list"))
			return NULL;
	}
	return follow(r->arena, scope, node);
}

/* Follow references as far as possible, and update `scope` to match. */
static const struct hcl *resolve(struct reader *r, struct scope *scope,
				 const struct hcl *node)
{
	const struct hcl *next = node;

	r->depth++;
	for (size_t steps = 0; next; steps++) {
		node = hcl_unwrap(next);
		next = steps < MAX_FOLLOWED && r->depth < MAX_FOLLOWED &&
				       r->references < MAX_REFERENCES
			       ? take_reference(r, scope, node)
			       : NULL;
		r->references += next != NULL;
	}
	r->depth--;
	return node;
}

static struct json *value_of(struct reader *r, struct scope scope,
			     const struct hcl *node);

/* Convert a tuple or an object. An object with a computed key becomes null. */
static void add_children(struct reader *r, struct scope scope,
			 const struct hcl *node, struct json *value)
{
	struct json **end = &value->child;

	value->kind = node->kind == HCL_TUPLE ? JSON_ARRAY : JSON_OBJECT;
	for (const struct hcl *item = node->child; item;
	     item = item->next, end = &(*end)->next) {
		bool is_member = item->kind == HCL_ITEM;

		*end = value_of(r, scope, is_member ? item->child->next : item);
		(*end)->name = is_member ? literal_text(r->arena, item->child)
					 : NO_STR;
		if (is_member && !(*end)->name.ptr)
			value->kind = JSON_NULL;
	}
	if (value->kind == JSON_OBJECT)
		json_sort_members(r->arena, value);
}

/*
 * Many blocks may ask for one long list, so its value is kept with the config.
 */
static const struct json *constant_value(struct scope scope,
					 const struct hcl *node)
{
	struct literal *literal = literal_of(node);
	struct reader r = { literal->members.arena,
			    .flags = &(struct spelled){ 0 } };

	if (!literal->value) {
		literal->value = NEW(r.arena, struct json, 1);
		add_children(&r, scope, node, literal->value);
	}
	return literal->value;
}

static struct json *value_of(struct reader *r, struct scope scope,
			     const struct hcl *node)
{
	struct json *value = NEW(r->arena, struct json, 1);

	node = resolve(r, &scope, node);
	*value = (struct json){ JSON_NULL,
				.text = literal_text(r->arena, node) };
	r->depth++;
	if (value->text.ptr)
		value->kind = JSON_STRING;
	else if (hcl_whole_number(node) >= 0)
		*value = (struct json){
			JSON_NUMBER,
			.text = str_printf(r->arena, "%lld",
					   (long long)hcl_whole_number(node))
		};
	else if (hcl_is(node, HCL_NAME, "true") ||
		 hcl_is(node, HCL_NAME, "false"))
		*value = (struct json){ JSON_BOOL, .text = node->text };
	else if (literal_of(node) && literal_of(node)->is_constant)
		*value = *constant_value(scope, node);
	else if (node->kind == HCL_TUPLE || node->kind == HCL_OBJECT)
		add_children(r, scope, node, value);
	r->depth--;
	return value;
}

struct spelled spelled_find(struct arena *scratch, struct scope scope,
			    const struct hcl *node)
{
	struct spelled spelled = { .scope = scope };

	spelled.node = resolve(&(struct reader){ scratch, .flags = &spelled },
			       &spelled.scope, node);
	return spelled;
}

const struct json *spelled_value(struct arena *arena, struct spelled *spelled)
{
	const struct json *value =
		value_of(&(struct reader){ arena, .flags = spelled },
			 spelled->scope, spelled->node);

	return value->kind == JSON_NULL ? NULL : value;
}
