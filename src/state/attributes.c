#include "state/attributes.h"

#include "base/decimal.h"
#include "json/text.h"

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
static void unwrap_members(struct json *parent)
{
	for (struct json *m = parent->child; m; m = m->next) {
		const struct json *inner = NULL;

		if (m->kind == JSON_OBJECT && m->child && m->child->next &&
		    !m->child->next->next && is_type(json_get(m, STR("type"))))
			inner = json_get(m, STR("value"));
		if (!inner) {
			unwrap_members(m);
			continue;
		}
		m->kind = inner->kind;
		m->text = inner->text;
		m->child = inner->child;
		m->flags |= VALUE_UNWRAPPED;
	}
}

/* The paths in sensitive_attributes, merged where they start alike. */
struct mark {
	bool here;
	struct map below;
};

static struct mark *read_marks(struct arena *scratch, struct str raw)
{
	struct mark *root = NEW(scratch, struct mark, 1);

	for (const struct json *path = json_first(json_expand(scratch, raw));
	     path; path = path->next) {
		struct mark *mark = root;

		/* A step that we cannot read marks all that it starts from. */
		for (const struct json *step = path->child; step;
		     step = step->next) {
			const struct json *name = json_get(step, STR("value"));

			if (json_kind(name) == JSON_OBJECT)
				name = json_get(name, STR("value"));
			if (json_kind(name) != JSON_STRING &&
			    json_kind(name) != JSON_NUMBER)
				break;
			mark->below.arena = scratch;
			mark = MAP_ENSURE(&mark->below, name->text,
					  struct mark);
		}
		mark->here = true;
	}
	return root;
}

static void apply_marks(struct arena *scratch, const struct mark *mark,
			struct json *value)
{
	struct buf index = { .arena = scratch };
	const struct mark *next;
	int64_t position = 0;

	if (mark->here || (!json_is_container(value) && mark->below.count)) {
		mark_secret(value);
		return;
	}
	/*
	 * An attribute may only look like a wrapper, and be marked as stored.
	 */
	next = map_get(&mark->below, STR("value"));
	if (next && value->flags & VALUE_UNWRAPPED &&
	    !json_get(value, STR("value")))
		apply_marks(scratch, next, value);
	for (struct json *m = value->child; m; m = m->next) {
		struct str name = m->name, rest = name;

		if (value->kind == JSON_ARRAY) {
			index.len = 0;
			buf_add_int(&index, position++);
			name = buf_str(&index);
		} else if (value->flags & VALUE_FLAT) {
			name = str_cut(&rest, '.');
		}
		next = map_get(&mark->below, name);
		if (next)
			apply_marks(scratch, next, m);
	}
}

static void annotate(struct arena *scratch, const struct object *object,
		     struct json *root)
{
	struct str marks = outline_get(object->outline, OBJECT_SENSITIVE);
	struct secrets secrets = secrets_new(scratch);

	unwrap_members(root);
	mark_secrets_by_name(root, object->entry->addr.type);
	if (!json_is_void(marks))
		apply_marks(scratch, read_marks(scratch, marks), root);
	secrets_gather(&secrets, root);
	secrets_mark_copies(&secrets, root);
}

static struct json *expand_attributes(struct arena *scratch,
				      const struct object *object)
{
	struct str raw = outline_get(object->outline, OBJECT_ATTRIBUTES);
	struct json *root;

	if (json_kind_of(raw) == JSON_OBJECT)
		return json_expand(scratch, raw);
	raw = outline_get(object->outline, OBJECT_ATTRIBUTES_FLAT);
	root = json_expand(scratch, json_is_void(raw) ? STR("{}") : raw);
	root->flags = VALUE_FLAT;
	return root;
}

struct json *attributes_load(struct arena *scratch, const struct object *object)
{
	struct json *root = expand_attributes(scratch, object);

	annotate(scratch, object, root);
	return root;
}

/* A root with only the member `name`, or NULL if that was not watched. */
static struct json *expand_watched(struct arena *scratch,
				   const struct state *state,
				   const struct object *object, struct str name)
{
	const struct outline *watched =
		outline_child(object->outline, OBJECT_ATTRIBUTES);
	uint32_t id = watchlist_find(&state->document.watchlist, name);
	struct json *root;

	if (!watched || id == JSON_UNKNOWN)
		return NULL;
	root = NEW(scratch, struct json, 1);
	root->kind = JSON_OBJECT;
	root->child = json_expand(scratch, outline_get(watched, id));
	if (root->child)
		root->child->name = name;
	return root;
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

static enum lookup get_flat(struct arena *scratch, const struct json *root,
			    const struct path *path, struct str *text)
{
	struct buf name = { .arena = scratch };
	const struct json *value;

	for (size_t i = 0; i < path->count; i++) {
		buf_add(&name, path->steps[i].name);
		buf_putc(&name, '.');
	}
	value = json_get(root, (struct str){ name.ptr, name.len - 1 });
	for (const struct json *m = root->child; !value && m; m = m->next)
		if (str_starts(m->name, buf_str(&name)))
			return LOOKUP_NOT_SCALAR;
	return scalar_text(scratch, value, text);
}

enum lookup scalar_text(struct arena *scratch, const struct json *value,
			struct str *text)
{
	struct buf number = { .arena = scratch };

	if (!value)
		return LOOKUP_MISSING;
	if (value->kind == JSON_NULL)
		return LOOKUP_NULL;
	if (json_is_container(value))
		return LOOKUP_NOT_SCALAR;
	*text = value->text;
	if (value->kind == JSON_NUMBER && !str_is_digits(value->text)) {
		decimal_normalize(&number, value->text);
		*text = buf_str(&number);
	}
	return value->flags & VALUE_SECRET ? LOOKUP_SECRET : LOOKUP_FOUND;
}

enum lookup attribute_get(struct arena *scratch, const struct state *state,
			  const struct object *object, const struct path *path,
			  struct str *text)
{
	struct json *root = NULL;
	const struct json *value;

	/* With marks, the value may be a copy of another attribute's secret. */
	if (json_is_void(outline_get(object->outline, OBJECT_SENSITIVE)))
		root = expand_watched(scratch, state, object,
				      path->steps->name);
	if (!root)
		root = expand_attributes(scratch, object);
	annotate(scratch, object, root);
	if (root->flags & VALUE_FLAT)
		return get_flat(scratch, root, path, text);
	value = root;
	for (size_t i = 0; value && i < path->count; i++) {
		if (value->kind == JSON_NULL)
			return LOOKUP_NULL;
		value = step_into(value, &path->steps[i]);
	}
	return scalar_text(scratch, value, text);
}

struct str attribute_text(struct arena *scratch, const struct state *state,
			  const struct object *object, struct str name)
{
	const struct json *root = expand_watched(scratch, state, object, name);
	struct str text = NO_STR;

	if (!root)
		root = expand_attributes(scratch, object);
	scalar_text(scratch, json_get(root, name), &text);
	return text;
}

bool is_placeholder_id(struct str id)
{
	static const char *const placeholders[] = {
		"none", "static", "-", "0", "id", "null", "placeholder", NULL
	};

	return !id.len || str_among(id, placeholders);
}

void secrets_gather_outputs(struct secrets *secrets, const struct state *state)
{
	struct arena scratch = { 0 };
	struct str raw = outline_get(state->document.top, TOP_OUTPUTS);

	for (const struct json *output = json_first(json_expand(&scratch, raw));
	     output; output = output->next) {
		struct json *value = json_get(output, STR("value"));

		if (value && json_is_true(json_get(output, STR("sensitive")))) {
			mark_secret(value);
			secrets_gather(secrets, value);
		}
	}
	arena_release(&scratch);
}

void attribute_path_add(struct buf *path, const struct json *parent,
			const struct json *member, size_t index)
{
	if (parent->kind == JSON_ARRAY) {
		path_add_index(path, index);
	} else if (parent->flags & VALUE_FLAT) {
		for (struct str rest = member->name; rest.ptr;)
			path_add_name(path, str_cut(&rest, '.'));
	} else {
		path_add_name(path, member->name);
	}
}
