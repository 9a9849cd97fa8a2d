#include "json/tree.h"

#include "base/decimal.h"
#include "base/unicode.h"
#include "base/vec.h"
#include "json/text.h"

#include <stdlib.h>

struct builder {
	struct arena *arena;
	struct str name;
	struct json **link; /* where the next value goes */
	struct json *open;  /* while it is open, its `next` is its parent */
};

static struct json *append(struct builder *b, struct str raw)
{
	struct json *value = NEW(b->arena, struct json, 1);

	value->kind = json_kind_of(raw);
	value->name = b->name;
	value->text =
		value->kind == JSON_STRING ? json_decode(b->arena, raw) : raw;
	b->name = NO_STR;
	*b->link = value;
	b->link = &value->next;
	return value;
}

static enum json_step on_open(void *context, const char *bracket)
{
	struct builder *b = context;
	struct json *container = append(b, (struct str){ bracket, 1 });

	container->next = b->open;
	b->open = container;
	b->link = &container->child;
	return JSON_GO_ON;
}

static enum json_step on_close(void *context, const char *end)
{
	struct builder *b = context;
	struct json *container = b->open;

	container->text = str_between(container->text.ptr, end);
	b->open = container->next;
	container->next = NULL;
	b->link = &container->next;
	return JSON_GO_ON;
}

static enum json_step on_name(void *context, struct str raw)
{
	struct builder *b = context;

	b->name = json_decode(b->arena, raw);
	return JSON_GO_ON;
}

static enum json_step on_value(void *context, struct str raw)
{
	append(context, raw);
	return JSON_GO_ON;
}

struct json *json_parse(struct arena *arena, struct str text, struct error *err)
{
	static const struct json_visitor visitor = { on_open, on_close, on_name,
						     on_value };
	struct json *first = NULL;
	struct builder b = { .arena = arena, .link = &first };

	return json_scan(text, &visitor, &b, err) < 0 ? NULL : first;
}

struct json *json_expand(struct arena *arena, struct str raw)
{
	struct json *value = NULL;
	struct builder b = { .arena = arena, .link = &value };

	if (json_kind_of(raw) >= JSON_ARRAY && !json_is_void(raw)) {
		value = json_parse(arena, raw,
				   &(struct error){ .arena = arena });
		if (!value)
			abort(); /* a bug: the span was never scanned */
	} else if (raw.len) {
		append(&b, raw);
	}
	return value;
}

size_t json_count(const struct json *value)
{
	size_t count = 0;

	for (value = json_first(value); value; value = value->next)
		count++;
	return count;
}

struct json *json_get(const struct json *object, struct str name)
{
	struct json *found = NULL;

	if (json_kind(object) == JSON_OBJECT)
		for (struct json *m = object->child; m; m = m->next)
			if (str_equal(m->name, name))
				found = m;
	return found;
}

struct numbered {
	struct json *member;
	size_t position;
};

static int compare_members(const void *left, const void *right)
{
	const struct numbered *a = left, *b = right;
	int order = str_compare(a->member->name, b->member->name);

	return order ? order : ORDER(a->position, b->position);
}

void json_sort_members(struct arena *arena, struct json *object)
{
	VEC(struct numbered) all = { 0 };
	struct json *m = object->child;

	while (m && m->next && str_compare(m->name, m->next->name) < 0)
		m = m->next;
	if (!m || !m->next)
		return;
	for (m = object->child; m; m = m->next)
		VEC_ADD(arena, all, (struct numbered){ m, all.count });
	VEC_SORT(all, compare_members);
	object->child = NULL;
	for (size_t i = all.count; i-- > 0;) {
		m = all.items[i].member;
		if (object->child && str_equal(m->name, object->child->name))
			continue;
		m->next = object->child;
		object->child = m;
	}
}

/* json_quote() would make all invalid bytes alike. */
static void add_canonical_string(struct buf *out, struct str text)
{
	if (unicode_is_valid(text)) {
		json_quote(out, text);
		return;
	}
	buf_puts(out, "\"\\uFFFD");
	for (size_t i = 0; i < text.len; i++)
		buf_printf(out, "%02x", (unsigned char)text.ptr[i]);
	buf_putc(out, '"');
}

void json_write_sorted(struct buf *out, struct arena *scratch,
		       struct json *value,
		       void (*quote)(struct buf *, struct str))
{
	bool object = json_kind(value) == JSON_OBJECT;

	if (!json_is_container(value)) {
		if (json_kind(value) == JSON_STRING)
			quote(out, value->text);
		else if (json_kind(value) == JSON_NUMBER)
			decimal_normalize(out, value->text);
		else
			buf_add(out, value ? value->text : STR("null"));
		return;
	}
	if (object)
		json_sort_members(scratch, value);
	buf_putc(out, object ? '{' : '[');
	for (struct json *m = value->child; m; m = m->next) {
		json_separate(out);
		if (object) {
			quote(out, m->name);
			buf_putc(out, ':');
		}
		json_write_sorted(out, scratch, m, quote);
	}
	buf_putc(out, object ? '}' : ']');
}

void json_canonical(struct buf *out, struct arena *scratch, struct json *value)
{
	json_write_sorted(out, scratch, value, add_canonical_string);
}

bool json_same(struct arena *scratch, struct str a, struct str b)
{
	struct buf left = { .arena = scratch }, right = { .arena = scratch };

	if (str_equal(a, b))
		return true;
	json_canonical(&left, scratch, json_expand(scratch, a));
	json_canonical(&right, scratch, json_expand(scratch, b));
	return str_equal(buf_str(&left), buf_str(&right));
}
