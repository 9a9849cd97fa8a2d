/* Writes a format-3 state's values and outputs in format 4, for upgrade.h. */

#include "base/base64.h"
#include "document/upgrade.h"
#include "json/text.h"

static void add_name(struct buf *out, struct str name)
{
	json_separate(out);
	json_quote_as_go(out, name);
	buf_putc(out, ':');
}

void legacy_add_value(struct buf *out, struct arena *scratch,
		      struct json *value)
{
	json_write_sorted(out, scratch, value, json_quote_as_go);
}

void legacy_add_private(struct buf *out, struct arena *scratch,
			struct json *meta)
{
	struct buf json = { .arena = scratch };

	legacy_add_value(&json, scratch, meta);
	buf_putc(out, '"');
	base64_add(out, buf_str(&json));
	buf_putc(out, '"');
}

static bool same_type(const struct json *a, const struct json *b)
{
	if (a->kind != b->kind)
		return false;
	for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
		if (!str_equal(a->name, b->name) || !same_type(a, b))
			return false;
	return !a && !b;
}

/* Whether a container has members, and all of them have the same type. */
static bool is_uniform(const struct json *container)
{
	const struct json *m = container->child;

	while (m && m->next && same_type(m, m->next))
		m = m->next;
	return m && !m->next;
}

/*
 * Write the type that a value implies: ["a", "b"] is ["list","string"], and
 * ["a", 1] is ["tuple",["string","number"]]. Objects likewise are maps or
 * objects. Within a tuple or an object, `simplify` is false, and nothing is a
 * list or a map.
 */
static void add_type(struct buf *out, const struct json *value, bool simplify)
{
	static const char *const scalars[] = { "\"dynamic\"", "\"dynamic\"",
					       "\"bool\"", "\"number\"",
					       "\"string\"" };
	bool object = json_kind(value) == JSON_OBJECT;

	if (!json_is_container(value)) {
		buf_puts(out, scalars[json_kind(value)]);
		return;
	}
	if (simplify && is_uniform(value)) {
		buf_puts(out, object ? "[\"map\"," : "[\"list\",");
		add_type(out, value->child, true);
		buf_putc(out, ']');
		return;
	}
	buf_puts(out, object ? "[\"object\",{" : "[\"tuple\",[");
	JSON_EACH (m, value) {
		if (object)
			add_name(out, m->name);
		else
			json_separate(out);
		add_type(out, m, false);
	}
	buf_puts(out, object ? "}]" : "]]");
}

void legacy_add_outputs(struct buf *out, struct arena *scratch,
			struct json *outputs)
{
	buf_putc(out, '{');
	if (json_kind(outputs) == JSON_OBJECT)
		json_sort_members(scratch, outputs);
	JSON_EACH (m, outputs) {
		struct json *value = json_get(m, STR("value"));

		add_name(out, m->name);
		buf_puts(out, "{\"value\":");
		legacy_add_value(out, scratch, value);
		buf_puts(out, ",\"type\":");
		add_type(out, value, true);
		if (json_is_true(json_get(m, STR("sensitive"))))
			buf_puts(out, ",\"sensitive\":true");
		buf_putc(out, '}');
	}
	buf_putc(out, '}');
}
