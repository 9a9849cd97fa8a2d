/* json_calls() of load.h. */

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

static void add_call(struct buf *out, struct str name, const struct json *body)
{
	buf_puts(out, "module ");
	hcl_quote(out, name);
	buf_puts(out, " {\n");
	for (const struct json *m = json_first(body); m; m = m->next) {
		struct str text = json_string(m);

		if (!is_stored_name(m->name))
			continue;
		buf_printf(out, "%.*s = ", STR_ARG(m->name));
		if (text.len && !str_find(text, STR("${"))) {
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

static void add_calls(struct buf *out, const struct json *blocks)
{
	for (const struct json *names = first_object(blocks); names;
	     names = next_object(blocks, names))
		for (const struct json *call = json_first(names); call;
		     call = call->next)
			add_call(out, call->name, first_object(call));
}

const struct hcl *json_calls(struct arena *arena, const struct input *input,
			     struct error *err)
{
	const struct json *file = json_parse(arena, input->text, err);
	struct buf text = { .arena = arena };

	if (!file) {
		error_locate(err, input->name, input->text);
		return NULL;
	}
	for (const struct json *body = first_object(file); body;
	     body = next_object(file, body))
		for (const struct json *m = json_first(body); m; m = m->next)
			if (str_is(m->name, "module"))
				add_calls(&text, m);
	return hcl_parse(arena, input->name, buf_str(&text), NULL, err);
}
