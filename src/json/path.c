/* Parses and prints attribute paths. */

#include "json/path.h"

#include "base/decimal.h"
#include "base/vec.h"
#include "json/text.h"
#include "json/tree.h"

static bool is_name_byte(int c)
{
	return c > ' ' && !strchr(".[]{}|\"'", c);
}

static int parse_quoted(struct arena *arena, struct cursor *c,
			struct path_step *step, struct error *err)
{
	const char *start = c->at++;
	struct error ignored = { .arena = arena };

	while (peek(c) >= 0 && peek(c) != '"')
		if (*c->at++ == '\\' && peek(c) >= 0)
			c->at++;
	if (!consume(c, "\""))
		return error_at(err, start, "this quote is never closed");
	step->spelling = STEP_QUOTED;
	step->name = json_string(
		json_parse(arena, str_between(start, c->at), &ignored));
	if (!step->name.ptr)
		return error_at(err, start, "write the name as a JSON string");
	return 0;
}

static int parse_bracket(struct arena *arena, struct cursor *c,
			 struct path_step *step, struct error *err)
{
	if (peek(c) == '"') {
		if (parse_quoted(arena, c, step, err) < 0)
			return -1;
	} else {
		step->spelling = STEP_INDEX;
		step->name = consume_while(c, is_digit);
		if (!step->name.len)
			return error_at(err, c->at,
					"expected an index or a \"name\"; if "
					"the shell ate the quotes, put the "
					"whole argument in single quotes");
	}
	return consume(c, "]") ? 0 : error_at(err, c->at, "expected ]");
}

int path_parse(struct arena *arena, struct cursor *c, struct path *path,
	       struct error *err)
{
	VEC(struct path_step) steps = { 0 };
	const char *start = c->at;

	do {
		struct path_step step = { STEP_DOTTED, NO_STR, -1 };

		consume(c, ".");
		if (consume(c, "[")) {
			if (parse_bracket(arena, c, &step, err) < 0)
				return -1;
		} else {
			step.name = consume_while(c, is_name_byte);
			if (!step.name.len)
				return error_at(err, c->at,
						"expected an attribute name, "
						"as in tags.Name");
		}
		if (str_is_digits(step.name))
			decimal_to_int(step.name, &step.index);
		VEC_ADD(arena, steps, step);
	} while (peek(c) == '.' || peek(c) == '[');
	*path = (struct path){ steps.items, steps.count,
			       str_between(start, c->at) };
	return 0;
}

int path_parse_whole(struct arena *arena, struct str text, struct path *path,
		     struct error *err)
{
	struct cursor c = cursor_on(text);

	if (path_parse(arena, &c, path, err) < 0)
		return -1;
	if (c.at < c.end)
		return error_at(err, c.at,
				"this cannot be part of a path; write such a "
				"name as [\"a name\"]");
	return 0;
}

static bool is_plain_byte(int c)
{
	return is_letter(c) || is_digit(c) || c == '_' || c == '-';
}

void path_add_name(struct buf *path, struct str name)
{
	struct cursor c = cursor_on(name);

	/*
	 * In a template, {1} is what the first wildcard matched. So an attribute
	 * named 1 is written ["1"].
	 */
	if (name.len && consume_while(&c, is_plain_byte).len == name.len &&
	    (path->len || !str_is_digits(name))) {
		if (path->len)
			buf_putc(path, '.');
		buf_add(path, name);
	} else {
		buf_putc(path, '[');
		json_quote(path, name);
		buf_putc(path, ']');
	}
}

void path_add_index(struct buf *path, size_t index)
{
	buf_putc(path, '[');
	buf_add_int(path, (int64_t)index);
	buf_putc(path, ']');
}
