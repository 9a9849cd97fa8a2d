#include "diff/content.h"

#include "base/decimal.h"
#include "json/text.h"

/* Below this, a change is reported for the container as a whole. */
#define MAX_PATH_BYTES 1000

static bool is_content(uint32_t id)
{
	return id != OBJECT_INDEX_KEY && id != OBJECT_DEPENDENCIES &&
	       id != OBJECT_DEPENDS_ON && id != OBJECT_PROVIDER;
}

/* Terraform adds and drops such members as it pleases. */
static bool is_default(struct str raw)
{
	int64_t number;

	if (json_kind_of(raw) == JSON_NUMBER)
		return decimal_to_int(raw, &number) && !number;
	return json_is_void(raw) || str_is(raw, "false") || str_is(raw, "\"\"");
}

static int compare_texts(const void *a, const void *b)
{
	return str_compare(*(const struct str *)a, *(const struct str *)b);
}

/* The marks are a set, which Terraform writes in any order. */
static struct str sort_marks(struct arena *scratch, struct str raw)
{
	VEC(struct str) marks = { 0 };
	struct buf sorted = { .arena = scratch };

	for (struct json *m = json_first(json_expand(scratch, raw)); m;
	     m = m->next) {
		struct buf mark = { .arena = scratch };

		json_canonical(&mark, scratch, m);
		VEC_ADD(scratch, marks, buf_str(&mark));
	}
	VEC_SORT(marks, compare_texts);
	buf_putc(&sorted, '[');
	for (size_t i = 0; i < marks.count; i++) {
		json_separate(&sorted);
		buf_add(&sorted, marks.items[i]);
	}
	buf_putc(&sorted, ']');
	return buf_str(&sorted);
}

static struct json *add_field(struct arena *scratch, struct json *root,
			      const struct outline *outline,
			      const struct outline_field *field, struct str raw)
{
	struct json *member = json_expand(scratch, raw);

	member->name = json_decode(scratch, field_name(outline, field));
	member->next = root->child;
	root->child = member;
	return member;
}

/* The members that count as an object's content, as a tree. */
static struct json *content_of(struct arena *scratch,
			       const struct object *object,
			       bool with_attributes)
{
	struct json *root = json_expand(scratch, STR("{}"));
	const struct outline *outline = object ? object->outline : NULL;

	for (size_t i = 0; outline && i < outline->field_count; i++) {
		const struct outline_field *field = &outline->fields[i];
		struct str raw = field_value(outline, field);
		bool is_attributes = field->id == OBJECT_ATTRIBUTES ||
				     field->id == OBJECT_ATTRIBUTES_FLAT;
		struct json *member;

		if (!is_content(field->id) ||
		    (is_attributes && !with_attributes) ||
		    (field->id != JSON_UNKNOWN && is_default(raw)))
			continue;
		if (field->id == OBJECT_SENSITIVE)
			raw = sort_marks(scratch, raw);
		member = add_field(scratch, root, outline, field, raw);
		if (field->id == OBJECT_PRIVATE ||
		    field->id == OBJECT_IDENTITY ||
		    field->id == OBJECT_SENSITIVE || field->id == JSON_UNKNOWN)
			mark_secret(member);
	}
	return root;
}

static void add_canonical(struct buf *out, struct arena *scratch,
			  const struct instance *instance, size_t first)
{
	for (size_t i = first; i < instance->object_count; i++)
		json_canonical(out, scratch,
			       content_of(scratch, instance->objects[i], true));
}

void content_canonical(struct buf *out, struct arena *scratch,
		       const struct instance *instance)
{
	add_canonical(out, scratch, instance, 0);
}

/* The usual case, which needs no parsing. */
static bool same_bytes(const struct outline *a, const struct outline *b)
{
	for (size_t i = 0, j = 0;; i++, j++) {
		while (i < a->field_count && !is_content(a->fields[i].id))
			i++;
		while (j < b->field_count && !is_content(b->fields[j].id))
			j++;
		if (i == a->field_count || j == b->field_count)
			return i == a->field_count && j == b->field_count;
		if (!str_equal(field_name(a, &a->fields[i]),
			       field_name(b, &b->fields[j])) ||
		    !str_equal(field_value(a, &a->fields[i]),
			       field_value(b, &b->fields[j])))
			return false;
	}
}

static bool has_secret(const struct json *value)
{
	if (!value || value->flags & VALUE_SECRET)
		return value != NULL;
	for (value = value->child; value; value = value->next)
		if (has_secret(value))
			return true;
	return false;
}

static struct str show(struct comparison *c, struct json *value, bool masked)
{
	struct buf text = { .arena = c->arena };

	if (masked && json_kind(value) > JSON_NULL)
		return STR("\"(sensitive)\"");
	json_canonical(&text, c->scratch, value);
	return buf_str(&text);
}

static void add_difference(struct comparison *c, struct json *before,
			   struct json *after)
{
	struct difference difference = { .path = str_copy(c->arena,
							  buf_str(&c->path)) };

	if (c->secrets) {
		bool masked;

		if (before)
			secrets_mark_copies(c->secrets, before);
		if (after)
			secrets_mark_copies(c->secrets, after);
		/*
		 * What is secret on one side is likely to be so on the other.
		 */
		masked = has_secret(before) || has_secret(after);
		difference.before = show(c, before, masked);
		difference.after = show(c, after, masked);
	}
	VEC_ADD(c->arena, c->found, difference);
}

void comparison_add(struct comparison *c, struct str path, struct str before,
		    struct str after)
{
	c->path.len = 0;
	buf_add(&c->path, path);
	add_difference(c, json_expand(c->scratch, before),
		       json_expand(c->scratch, after));
}

static bool same_value(struct comparison *c, struct json *a, struct json *b)
{
	struct buf left = { .arena = c->scratch }, right = left;

	if (!a || !b)
		return a == b;
	if (a->kind == b->kind && !json_is_container(a) &&
	    str_equal(a->text, b->text))
		return true;
	json_canonical(&left, c->scratch, a);
	json_canonical(&right, c->scratch, b);
	return str_equal(buf_str(&left), buf_str(&right));
}

/*
 * Walk two containers of one kind side by side; `prefix` names a member whole.
 */
static void compare_members(struct comparison *c, struct json *before,
			    struct json *after, const char *prefix)
{
	size_t start = c->path.len, index = 0;

	if (before->kind == JSON_OBJECT) {
		json_sort_members(c->scratch, before);
		json_sort_members(c->scratch, after);
	}
	for (struct json *a = before->child, *b = after->child; a || b;
	     index++) {
		int order = !a ? 1 : !b ? -1 : str_compare(a->name, b->name);
		struct json *left = order <= 0 ? a : NULL,
			    *right = order >= 0 ? b : NULL;
		const struct json *either = left ? left : right;

		if (prefix)
			buf_printf(&c->path, "%s%.*s", prefix,
				   STR_ARG(either->name));
		else
			attribute_path_add(&c->path, before, either, index);
		/* The names inside a secret map are secret too. */
		if (!prefix && left && right && left->kind == right->kind &&
		    json_is_container(left) && c->path.len < MAX_PATH_BYTES &&
		    !((left->flags | right->flags) & VALUE_SECRET))
			compare_members(c, left, right, NULL);
		else if (!same_value(c, left, right))
			add_difference(c, left, right);
		c->path.len = start;
		a = left ? a->next : a;
		b = right ? b->next : b;
	}
}

static bool same_member(struct comparison *c, const struct object *a,
			const struct object *b, uint32_t id)
{
	struct str left = outline_get(a->outline, id),
		   right = outline_get(b->outline, id);

	return (json_is_void(left) && json_is_void(right)) ||
	       json_same(c->scratch, left, right);
}

static void add_opaque(struct comparison *c, struct str path)
{
	struct json hidden = { .kind = JSON_STRING, .flags = VALUE_SECRET };

	c->path.len = 0;
	buf_add(&c->path, path);
	add_difference(c, &hidden, &hidden);
	c->path.len = 0;
}

static void compare_objects(struct comparison *c, const struct object *before,
			    const struct object *after)
{
	size_t known = c->found.count;

	c->path.len = 0;
	if (!same_member(c, before, after, OBJECT_ATTRIBUTES) ||
	    !same_member(c, before, after, OBJECT_ATTRIBUTES_FLAT)) {
		struct json *a = attributes_load(c->scratch, before);
		struct json *b = attributes_load(c->scratch, after);

		if (a->flags == b->flags && !(a->flags & VALUE_SECRET))
			compare_members(c, a, b, NULL);
		/* It is the storage, or the type in a wrapper, that differs. */
		if (c->found.count == known)
			add_opaque(c, STR("@attributes"));
	}
	compare_members(c, content_of(c->scratch, before, false),
			content_of(c->scratch, after, false), "@");
}

void content_compare(struct comparison *c, const struct instance *before,
		     const struct instance *after)
{
	struct buf left = { .arena = c->scratch }, right = left;
	bool has_before = !object_deposed(before->objects[0]).len;
	bool has_after = !object_deposed(after->objects[0]).len;

	if (has_before && has_after &&
	    !same_bytes(before->objects[0]->outline,
			after->objects[0]->outline))
		compare_objects(c, before->objects[0], after->objects[0]);
	else if (has_before != has_after)
		add_opaque(c, STR("@current"));
	add_canonical(&left, c->scratch, before, has_before);
	add_canonical(&right, c->scratch, after, has_after);
	if (!str_equal(buf_str(&left), buf_str(&right)))
		add_opaque(c, STR("@deposed"));
}

/* The lineage, the members that we do not know, and each output's value. */
static struct json *top_content(struct arena *scratch,
				const struct state *state,
				struct json **outputs)
{
	const struct outline *top = state->document.top;
	struct str raw = outline_get(top, TOP_OUTPUTS);
	struct json *root = json_expand(scratch, STR("{}"));

	for (size_t i = 0; i < top->field_count; i++) {
		const struct outline_field *field = &top->fields[i];

		if (field->id == TOP_LINEAGE)
			add_field(scratch, root, top, field,
				  field_value(top, field));
		else if (field->id == JSON_UNKNOWN)
			mark_secret(add_field(scratch, root, top, field,
					      field_value(top, field)));
	}
	*outputs = json_expand(scratch, json_is_void(raw) ? STR("{}") : raw);
	mark_secrets_by_name(*outputs, STR(""));
	for (struct json *m = (*outputs)->child; m; m = m->next)
		if (json_is_true(json_get(m, STR("sensitive"))))
			mark_secret(m);
	return root;
}

void content_compare_states(struct comparison *c, const struct state *before,
			    const struct state *after)
{
	struct json *outputs_before, *outputs_after;
	struct json *a = top_content(c->scratch, before, &outputs_before);
	struct json *b = top_content(c->scratch, after, &outputs_after);

	c->path.len = 0;
	compare_members(c, a, b, "");
	compare_members(c, outputs_before, outputs_after, "outputs.");
}
