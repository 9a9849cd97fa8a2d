/*
 * json_blocks() of load.h. It prints the declarations of a .tf.json file as HCL
 * and parses that, so that the rest of config/ needs only one syntax.
 *
 *   {"module": {"db": {"source": "./db"}}}
 *
 * becomes a block `module "db"` with `source = "./db"`. The translation keeps
 * booleans, plain strings and references, but no other values.
 */

#include "config/load.h"

#include "addr/lex.h"
#include "json/tree.h"

/*
 * JSON may give a block's name, or its body, as an object or as a list of
 * objects.
 */
static const struct json *first_object(const struct json *value)
{
	return json_kind(value) == JSON_ARRAY ? value->child : value;
}

static const struct json *next_object(const struct json *value,
				      const struct json *object)
{
	return value == object ? NULL : object->next;
}

/*
 * Append each string under `value` that has an interpolation, as a heredoc in a
 * flat list. Only the references in the strings matter, not the structure.
 */
static void add_templates(struct buf *out, const struct json *value)
{
	if (json_string(value).len && str_find(value->text, STR("${")))
		buf_printf(out, "<<TFREKEY\n%.*s\nTFREKEY\n,",
			   STR_ARG(value->text));
	JSON_EACH (m, value)
		add_templates(out, m);
}

static void add_body(struct buf *out, const struct json *body)
{
	buf_puts(out, " {\n");
	JSON_EACH (m, body) {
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

/*
 * Append the blocks of one type. `head` is the type with the labels so far, and
 * `labels` says how many levels of labels are still to come. A member named
 * "//" is a comment.
 */
static void add_blocks(struct buf *out, const char *head,
		       const struct json *blocks, int labels)
{
	for (const struct json *object = first_object(blocks); object;
	     object = next_object(blocks, object)) {
		if (!labels) {
			buf_puts(out, head);
			add_body(out, object);
		}
		for (const struct json *block = json_first(object);
		     labels && block; block = block->next) {
			struct buf longer = { .arena = out->arena };

			buf_printf(&longer, "%s ", head);
			hcl_quote(&longer, block->name);
			if (!str_is(block->name, "//"))
				add_blocks(out, buf_cstr(&longer), block,
					   labels - 1);
		}
	}
}

/* Append a `terraform` block with the backend blocks of `settings` alone. */
static void add_backend(struct buf *out, const struct json *settings)
{
	buf_puts(out, "terraform {\n");
	for (const struct json *object = first_object(settings); object;
	     object = next_object(settings, object))
		JSON_EACH (m, object)
			if (str_is(m->name, "backend"))
				add_blocks(out, "backend", m, 1);
	buf_puts(out, "}\n");
}

const struct hcl *json_blocks(struct arena *arena, const struct input *input,
			      struct error *err)
{
	static const struct {
		const char *name;
		int labels;
	} types[] = { { "locals", 0 },
		      { "module", 1 },
		      { "variable", 1 },
		      { "resource", 2 },
		      { "data", 2 } };
	const struct json *file = json_parse(arena, input->text, err);
	struct buf text = { .arena = arena };

	if (!file) {
		error_locate(err, input->name, input->text);
		return NULL;
	}
	for (const struct json *body = first_object(file); body;
	     body = next_object(file, body))
		JSON_EACH (m, body) {
			if (str_is(m->name, "terraform"))
				add_backend(&text, m);
			for (size_t i = 0; i < COUNT_OF(types); i++)
				if (str_is(m->name, types[i].name))
					add_blocks(&text, types[i].name, m,
						   types[i].labels);
		}
	return hcl_parse(arena, input->name, buf_str(&text), NULL, err);
}
