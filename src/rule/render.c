/*
 * template_render() of template.h. Each placeholder's value is fetched,
 * filtered, and then checked or escaped for its place in the address, so that
 * an attribute's text cannot change the address's structure.
 */

#include "addr/lex.h"
#include "base/unicode.h"
#include "rule/template.h"

struct renderer {
	const struct key_template *template;
	struct bindings *bindings;
	const struct part *part;
	struct buf *out;
	struct error *err;
};

/* What goes in a placeholder's place. */
struct filling {
	struct str text;
	/* It was a string key, and stays one even if it is all digits. */
	bool is_string_key;
};

static int refuse(const struct renderer *r, const char *reason)
{
	return error_refuse(r->err, "%s: %.*s %s",
			    subject_text(r->err->arena, r->bindings->subject),
			    STR_ARG(r->part->source), reason);
}

static struct filling filling_of_key(struct arena *scratch, struct key key)
{
	struct buf digits = { .arena = scratch };

	if (key.kind == KEY_STRING)
		return (struct filling){ key.text, true };
	buf_add_int(&digits, key.index);
	return (struct filling){ buf_str(&digits), false };
}

static int fetch_attribute(struct renderer *r, struct filling *filling)
{
	struct bindings *b = r->bindings;

	if (subject_attribute(r->out->arena, b->state, b->subject,
			      &r->part->path, attribute_get, &filling->text,
			      r->err) < 0) {
		b->lacks_attribute = true;
		return -1;
	}
	if (!unicode_is_valid(filling->text))
		return refuse(r,
			      "is not valid Unicode; choose another attribute");
	return 0;
}

/* Get the value of the current placeholder, before its filters. */
static int fetch(struct renderer *r, struct filling *filling)
{
	const struct bindings *b = r->bindings;
	const struct part *part = r->part;
	struct key key = b->key;
	bool is_key = true;

	if (part->kind == PART_PATH)
		return fetch_attribute(r, filling);
	if (part->kind == PART_CAPTURE) {
		key = b->captures->items[part->number - 1].value;
		is_key = b->captures->items[part->number - 1].is_key;
	} else if (part->kind == PART_POSITION) {
		key = INT_KEY(b->position + part->number);
	} else if (part->kind == PART_INDEX) {
		key = b->old_key.kind == KEY_NONE ? INT_KEY(0) : b->old_key;
		if (key.kind == KEY_STRING || key.index > MAX_STORED_INDEX ||
		    key.index < -MAX_STORED_INDEX)
			return refuse(r, "needs an index, which this key is "
					 "not; use {@key} or {@n}");
		key.index += part->number;
	} else if (key.kind == KEY_NONE) {
		return refuse(r, "has no value, since there is no key; make "
				 "one with --by or --keys");
	}
	*filling = filling_of_key(r->out->arena, key);
	filling->is_string_key &= is_key;
	return 0;
}

static int apply_filter(struct renderer *r, const struct filter *filter,
			struct str *text)
{
	struct buf result = { .arena = r->out->arena };
	size_t length = unicode_length(*text);

	if (text->len > MAX_ADDRESS_BYTES)
		return refuse(r, "is longer than the limit for a key; choose "
				 "another attribute");
	switch (filter->kind) {
	case FILTER_LOWER:
		buf_add(&result, unicode_lower(result.arena, *text));
		break;
	case FILTER_UPPER:
		buf_add(&result, unicode_upper(result.arena, *text));
		break;
	case FILTER_PAD:
		buf_repeat(&result, '0',
			   length < filter->width ? filter->width - length : 0);
		buf_add(&result, *text);
		break;
	case FILTER_REPLACE:
		if (!regex_replace(filter->regex, *text, filter->replacement,
				   filter->global, &result))
			return refuse(
				r, "passes the limit on a regular expression's "
				   "work or result; simplify it");
		break;
	}
	*text = buf_str(&result);
	return 0;
}

/* Escape more than HCL needs, so that no neighbour can complete a "${". */
static void add_escaped(struct buf *out, struct str text)
{
	for (size_t i = 0; i < text.len; i++) {
		unsigned char byte = (unsigned char)text.ptr[i];

		if (byte < ' ' || strchr("\"\\$%{", byte))
			buf_printf(out, "\\u%04x", byte);
		else
			buf_putc(out, text.ptr[i]);
	}
}

/* Append a value in the form that its place needs, or refuse it. */
static int write_filling(struct renderer *r, struct filling filling)
{
	/* A regular expression may capture dots, brackets and quotes. */
	bool is_syntax =
		r->part->kind == PART_CAPTURE && r->template->selector->regex;
	enum place place = r->part->place;

	if (place == IN_QUOTES) {
		add_escaped(r->out, filling.text);
	} else if (place == IN_BRACKET && filling.is_string_key) {
		hcl_quote(r->out, filling.text);
	} else if (place == IN_BRACKET && !str_is_digits(filling.text) &&
		   !(is_syntax && str_starts(filling.text, STR("\"")))) {
		return refuse(r, "is not an index; for a string key, put it in "
				 "double quotes: [\"{...}\"]");
	} else if (place == IN_NAME && !is_syntax && filling.text.len &&
		   !is_stored_name(filling.text)) {
		return refuse(r, "cannot be part of a name; clean it with a "
				 "filter such as |s/\\W/_/g");
	} else {
		buf_add(r->out, filling.text);
	}
	return 0;
}

int template_render(const struct key_template *template,
		    struct bindings *bindings, struct buf *out,
		    struct error *err)
{
	struct renderer r = { template, bindings, NULL, out, err };

	VEC_EACH_PTR (const struct part *part, template->parts) {
		struct filling filling = { 0 };

		r.part = part;
		if (part->kind == PART_TEXT) {
			buf_add(out, part->source);
			continue;
		}
		if (fetch(&r, &filling) < 0)
			return -1;
		VEC_EACH_PTR (const struct filter *filter, part->filters)
			if (apply_filter(&r, filter, &filling.text) < 0)
				return -1;
		if (write_filling(&r, filling) < 0)
			return -1;
		if (out->len > MAX_ADDRESS_BYTES)
			return refuse(&r, "is longer than the limit for a key; "
					  "choose another attribute");
	}
	return 0;
}
