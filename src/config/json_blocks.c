/* json_blocks() of load.h. */

#include "config/load.h"

#include "addr/lex.h"
#include "json/tree.h"

/* JSON may give a block's name, or its body, as an object or as a list of objects. */
static const struct json *first_object(const struct json *value)
{
	return json_kind(value) == JSON_ARRAY ? value->child : value;
}

static const struct json *next_object(const struct json *value,
				      const struct json *object)
{
	return value == object ? NULL : object->next;
}

/* Only what the strings refer to matters, so each becomes a template, in a flat list. */
static void add_templates(struct buf *out, const struct json *value)
{
	if (json_string(value).len && str_find(value->text, STR("${")))
		buf_printf(out, "<<TFREKEY\n%.*s\nTFREKEY\n,",
			   STR_ARG(value->text));
	for (const struct json *m = value->child; m; m = m->next)
		add_templates(out, m);
}

static void add_body(struct buf *out, const struct json *body)
{
	buf_puts(out, " {\n");
	for (const struct json *m = json_first(body); m; m = m->next) {
		struct str text = json_string(m);

		if (!is_stored_name(m->name))
			continue;
		buf_printf(out, "%.*s = ", STR_ARG(m->name));
		if (m->kind == JSON_BOOL) {
			buf_add(out, m->text);
		} else if (text.len && !str_find(text, STR("${"))) {
			hcl_quote(out, text);
		} else {
			buf_puts(out, "flatten([");
			add_templates(out, m);
			buf_puts(out, "])");
		}
		buf_putc(out, '\n');
	}
	buf_puts(out, "}\n");
}

/* `blocks` is the member for one type of block. Only locals have no label. */
static void add_blocks(struct buf *out, const struct json *blocks)
{
	bool has_label = !str_is(blocks->name, "locals");

	for (const struct json *object = first_object(blocks); object;
	     object = next_object(blocks, object)) {
		if (!has_label) {
			buf_add(out, blocks->name);
			add_body(out, object);
		}
		for (const struct json *block = json_first(object);
		     has_label && block; block = block->next) {
			if (str_is(block->name, "//"))
				continue;
			buf_printf(out, "%.*s ", STR_ARG(blocks->name));
			hcl_quote(out, block->name);
			add_body(out, first_object(block));
		}
	}
}

const struct hcl *json_blocks(struct arena *arena, const struct input *input,
			      struct error *err)
{
	static const char *const types[] = { "module", "variable", "locals",
					     NULL };
	const struct json *file = json_parse(arena, input->text, err);
	struct buf text = { .arena = arena };

	if (!file) {
		error_locate(err, input->name, input->text);
		return NULL;
	}
	for (const struct json *body = first_object(file); body;
	     body = next_object(file, body))
		for (const struct json *m = json_first(body); m; m = m->next)
			if (str_among(m->name, types))
				add_blocks(&text, m);
	return hcl_parse(arena, input->name, buf_str(&text), NULL, err);
}
