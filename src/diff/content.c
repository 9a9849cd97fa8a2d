/*
 * Compares the content of two instances, or the top-level members of two
 * states. A difference in an attribute is reported by its path, as tags.Name. A
 * difference in another member of the object has an @, as @schema_version. No
 * value is shown unless it has been judged not to be a secret.
 */

#include "diff/content.h"

#include "base/decimal.h"
#include "json/text.h"
#include "value/compare.h"
#include "value/plain.h"

static bool is_content(uint32_t id)
{
	return id != OBJECT_INDEX_KEY && id != OBJECT_DEPENDENCIES &&
	       id != OBJECT_DEPENDS_ON && id != OBJECT_PROVIDER;
}

/*
 * Whether a value is null, empty, false or 0. Terraform writes such members in
 * some versions and leaves them out in others, so they count as absent.
 */
static bool is_default(struct str raw)
{
	int64_t number;

	if (json_kind_of(raw) == JSON_NUMBER)
		return decimal_to_int(raw, &number) && !number;
	return json_is_empty(raw) || str_is(raw, "false") ||
	       str_is(raw, "\"\"");
}

static int compare_texts(const void *a, const void *b)
{
	return str_compare(*(const struct str *)a, *(const struct str *)b);
}

/*
 * Sort "sensitive_attributes": it is a set, which Terraform writes in any
 * order.
 */
static struct str sort_marks(struct arena *scratch, struct str raw)
{
	VEC(struct str) marks = { 0 };
	struct buf sorted = { .arena = scratch };

	JSON_EACH (m, json_expand(scratch, raw)) {
		struct buf mark = { .arena = scratch };

		json_canonical(&mark, scratch, m);
		VEC_ADD(scratch, marks, buf_str(&mark));
	}
	VEC_SORT(marks, compare_texts);
	buf_putc(&sorted, '[');
	VEC_EACH (struct str mark, marks) {
		json_separate(&sorted);
		buf_add(&sorted, mark);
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
			value_flag(member, VALUE_SECRET);
	}
	return root;
}

/* Append the canonical content of the instance's objects, from `first` on. */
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

/*
 * Whether two objects have the same content byte for byte. That is the usual
 * case, and needs no parsing.
 */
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

const struct secrets *secrets_known(struct arena *arena,
				    struct known_secrets *known)
{
	if (!known->gathered) {
		known->gathered = secrets_new(arena);
		VEC_EACH (const struct state *state, known->states)
			state_gather_secrets(state, known->gathered);
	}
	return known->gathered;
}

static const struct secrets *secrets_of(struct comparison *c)
{
	return secrets_known(c->arena, c->secrets);
}

static struct str show(struct comparison *c, struct json *value, bool masked)
{
	struct buf text = { .arena = c->arena };

	if (masked && json_kind(value) > JSON_NULL)
		return STR("\"(sensitive)\"");
	json_canonical(&text, c->scratch, value);
	return buf_str(&text);
}

static bool is_masked(const struct json *value)
{
	return value && !(value_may_be_shown(value) && value_is_plain(value));
}

static void add_difference(struct comparison *c, struct str path,
			   struct json *before, struct json *after)
{
	struct difference difference = { .path = str_copy(c->arena, path) };

	if (c->with_values) {
		/* A secret on one side is likely to be one on the other. */
		bool masked = is_masked(before) || is_masked(after);

		difference.before = show(c, before, masked);
		difference.after = show(c, after, masked);
	}
	VEC_ADD(c->arena, c->found, difference);
}

void comparison_add_providers(struct comparison *c, const struct object *before,
			      const struct object *after)
{
	struct json *left = json_expand(c->scratch, object_provider(before));
	struct json *right = json_expand(c->scratch, object_provider(after));

	/* A provider's address is never a secret. */
	left->flags = right->flags = VALUE_CLEARED;
	add_difference(c, STR("@provider"), left, right);
}

/* One pair of trees being compared. */
struct reporter {
	struct comparison *comparison;
	/*
	 * If set, each top-level member is compared as one value, and reported
	 * as this prefix and its name.
	 */
	const char *prefix;
	/*
	 * Paths that were cut short before a secret map key. Each is reported
	 * once.
	 */
	struct map shortened;
};

static void report(void *context, const struct trail *trail,
		   struct json *before, struct json *after)
{
	struct reporter *r = context;
	struct buf path = { .arena = r->comparison->scratch };

	if (r->prefix)
		buf_printf(&path, "%s%.*s", r->prefix,
			   STR_ARG(trail->value->name));
	else if (!trail_format(&path, trail) &&
		 !map_add(&r->shortened, buf_str(&path)))
		return;
	add_difference(r->comparison, buf_str(&path), before, after);
}

static void compare_trees(struct comparison *c, struct json *before,
			  struct json *after, const char *prefix)
{
	struct reporter r = { c, prefix, { .arena = c->scratch } };

	value_compare(&(struct value_comparer){ c->scratch, prefix != NULL,
						report, &r },
		      before, after);
}

/* Compare members other than attributes, whose names are never secret. */
static void compare_members(struct comparison *c, struct json *before,
			    struct json *after, const char *prefix)
{
	static const struct value_source unmarked;

	if (c->with_values) {
		secrets_clear(secrets_of(c), c->scratch, &unmarked, before);
		secrets_clear(secrets_of(c), c->scratch, &unmarked, after);
	}
	compare_trees(c, before, after, prefix);
}

static bool same_member(struct comparison *c, const struct object *a,
			const struct object *b, uint32_t id)
{
	struct str left = outline_get(a->outline, id),
		   right = outline_get(b->outline, id);

	return (json_is_empty(left) && json_is_empty(right)) ||
	       value_spans_equal(c->scratch, left, right);
}

/* Add a difference whose values are never shown. */
static void add_opaque(struct comparison *c, struct str path)
{
	struct json hidden = { .kind = JSON_STRING };

	add_difference(c, path, &hidden, &hidden);
}

static void compare_objects(struct comparison *c, const struct object *before,
			    const struct object *after)
{
	size_t known = c->found.count;

	if (!same_member(c, before, after, OBJECT_ATTRIBUTES) ||
	    !same_member(c, before, after, OBJECT_ATTRIBUTES_FLAT)) {
		struct json *a =
			attributes_load(c->scratch, before, secrets_of(c));
		struct json *b =
			attributes_load(c->scratch, after, secrets_of(c));

		if (a->flags == b->flags && a->flags & VALUE_CLEARED)
			compare_trees(c, a, b, NULL);
		/*
		 * No path was found to differ. So it is how the attributes are
		 * stored, or the type in a {"value", "type"} wrapper.
		 */
		if (c->found.count == known)
			add_opaque(c, STR("@attributes"));
	}
	compare_members(c, content_of(c->scratch, before, false),
			content_of(c->scratch, after, false), "@");
}

/* Current objects are compared in detail, and deposed ones only as a group. */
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

/* The lineage, and the members that we do not know. */
static struct json *top_content(struct arena *scratch,
				const struct state *state)
{
	const struct outline *top = state->document.top;
	struct json *root = json_expand(scratch, STR("{}"));

	for (size_t i = 0; i < top->field_count; i++) {
		const struct outline_field *field = &top->fields[i];
		struct str raw = field_value(top, field);

		if (field->id == TOP_LINEAGE)
			add_field(scratch, root, top, field, raw);
		else if (field->id == JSON_UNKNOWN)
			value_flag(add_field(scratch, root, top, field, raw),
				   VALUE_SECRET);
	}
	return root;
}

void content_compare_states(struct comparison *c, const struct state *before,
			    const struct state *after)
{
	const struct secrets *secrets = c->with_values ? secrets_of(c) : NULL;

	compare_members(c, top_content(c->scratch, before),
			top_content(c->scratch, after), "");
	compare_trees(c, outputs_load(c->scratch, before, secrets),
		      outputs_load(c->scratch, after, secrets), "outputs.");
}
