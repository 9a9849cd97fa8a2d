/* Parses, flags and looks up the values of an object or an output. */

#include "value/value.h"

#include "base/decimal.h"

/* Whether this is a type as a state writes it: "string", ["list", "string"]. */
static bool is_type(const struct json *type)
{
	static const char *const scalars[] = { "string", "number", "bool",
					       "dynamic", NULL };
	static const char *const containers[] = { "list",   "map",   "set",
						  "object", "tuple", NULL };

	if (json_kind(type) == JSON_ARRAY)
		return str_among(json_string(type->child), containers) &&
		       type->child->next;
	return str_among(json_string(type), scalars);
}

/* What is inside a wrapper has a concrete type, and so no more wrappers. */
void value_unwrap(struct json *parent)
{
	JSON_EACH (m, parent) {
		const struct json *inner = NULL;

		if (m->kind == JSON_OBJECT && m->child && m->child->next &&
		    !m->child->next->next && is_type(json_get(m, STR("type"))))
			inner = json_get(m, STR("value"));
		if (!inner) {
			value_unwrap(m);
			continue;
		}
		m->kind = inner->kind;
		m->text = inner->text;
		m->child = inner->child;
		m->flags |= VALUE_UNWRAPPED;
	}
}

struct json *value_parse(struct arena *scratch,
			 const struct value_source *source)
{
	bool is_object = json_kind_of(source->raw) == JSON_OBJECT;
	struct json *root =
		json_expand(scratch, is_object ? source->raw : STR("{}"));

	if (source->form == FORM_WRAPPED)
		value_unwrap(root);
	else if (source->form == FORM_FLAT)
		root->flags = VALUE_FLAT;
	return root;
}

void value_flag(struct json *value, unsigned flag)
{
	value->flags = (value->flags & ~(unsigned)VALUE_REFERENCE) | flag;
	JSON_EACH (m, value)
		value_flag(m, flag);
}

void value_apply_mask(struct arena *scratch, struct json *value,
		      struct json *mask, unsigned flag)
{
	struct json **link = &value->child;

	if (json_is_true(mask))
		value_flag(value, flag);
	if (!json_first(mask) || mask->kind != value->kind)
		return;
	if (mask->kind == JSON_OBJECT) {
		json_sort_members(scratch, value);
		json_sort_members(scratch, mask);
	}
	JSON_EACH (m, mask) {
		while (*link && str_compare((*link)->name, m->name) < 0)
			link = &(*link)->next;
		if (!*link || !str_equal((*link)->name, m->name)) {
			struct json absent = { .kind = JSON_NULL,
					       .name = m->name,
					       .text = STR("null"),
					       .next = *link };

			if (!json_is_true(m))
				continue;
			*link = arena_copy(scratch, &absent, sizeof(absent));
		}
		value_apply_mask(scratch, *link, m, flag);
		link = &(*link)->next;
	}
}

static const struct json *step_into(const struct json *value,
				    const struct path_step *step)
{
	const struct json *found = json_get(value, step->name);

	if (value->kind == JSON_ARRAY && step->index >= 0) {
		found = value->child;
		for (int64_t i = 0; found && i < step->index; i++)
			found = found->next;
	}
	/* People who have read the state file write input.value.name. */
	if (!found && value->flags & VALUE_UNWRAPPED &&
	    str_is(step->name, "value"))
		return value;
	return found;
}

/*
 * Look a path up in attributes_flat, where tags.Name is the one member
 * "tags.Name". A container has no node there, so the root stands in for it.
 */
static const struct json *find_flat(struct arena *scratch,
				    const struct json *root,
				    const struct path *path)
{
	struct buf name = { .arena = scratch };
	const struct json *value;

	for (size_t i = 0; i < path->count; i++) {
		buf_add(&name, path->steps[i].name);
		buf_putc(&name, '.');
	}
	value = json_get(root, (struct str){ name.ptr, name.len - 1 });
	/* If there is a "tags.Name", then the path tags is a container. */
	for (const struct json *m = root->child; !value && m; m = m->next)
		if (str_starts(m->name, buf_str(&name)))
			return root;
	return value;
}

static enum lookup scalar_or_why_not(const struct json *value)
{
	if (!value)
		return LOOKUP_MISSING;
	if (value->kind == JSON_NULL)
		return LOOKUP_NULL;
	return json_is_container(value) ? LOOKUP_NOT_SCALAR : LOOKUP_FOUND;
}

const struct json *value_find(struct arena *scratch, const struct json *root,
			      const struct path *path, enum lookup *why_not)
{
	const struct json *value = root;

	if (root->flags & VALUE_FLAT)
		value = find_flat(scratch, root, path);
	else
		for (size_t i = 0;
		     json_kind(value) > JSON_NULL && i < path->count; i++)
			value = step_into(value, &path->steps[i]);
	*why_not = scalar_or_why_not(value);
	return *why_not == LOOKUP_FOUND ? value : NULL;
}

struct str value_private_text(struct arena *scratch, const struct json *value)
{
	struct buf number = { .arena = scratch };

	if (scalar_or_why_not(value) != LOOKUP_FOUND)
		return NO_STR;
	if (value->kind != JSON_NUMBER || str_is_digits(value->text))
		return value->text;
	decimal_normalize(&number, value->text);
	return buf_str(&number);
}

enum lookup value_text(struct arena *scratch, const struct json *value,
		       struct str *text)
{
	enum lookup found = scalar_or_why_not(value);

	if (found != LOOKUP_FOUND)
		return found;
	if (!(value->flags & VALUE_CLEARED))
		return LOOKUP_SECRET;
	*text = value_private_text(scratch, value);
	return LOOKUP_FOUND;
}

bool value_may_be_shown(const struct json *value)
{
	if (!(value->flags & VALUE_CLEARED))
		return false;
	JSON_EACH (m, value)
		if (!(m->flags & VALUE_NAME_CLEARED) || !value_may_be_shown(m))
			return false;
	return true;
}
