/*
 * Parses templates:
 *
 *   template    = { text | "{{" | "}}" | placeholder }
 *   placeholder = "{" value { "|" filter } "}"
 *   value       = path | capture | "@key" | ("@index" | "@n") [ +N | -N ]
 *   filter      = "lower" | "upper" | "pad:" N | "s/" regex "/" text "/" ["g"]
 *
 * The s filter may have another delimiter. A --by without braces is one path.
 */

#include "rule/template.h"

#include "base/decimal.h"
#include "base/unicode.h"

struct parser {
	struct arena *arena;
	struct cursor c;
	struct key_template *template;
	enum place place;
	struct error *err;
};

static bool is_blank(int c)
{
	return c == ' ';
}

static int parse_number(struct parser *p, int64_t limit, int64_t *number)
{
	struct str digits = consume_while(&p->c, is_digit);

	if (!digits.len || !decimal_to_int(digits, number) || *number > limit)
		return error_at(p->err, digits.ptr,
				"expected a number, up to the limit of %lld",
				(long long)limit);
	return 0;
}

/* Text up to the next delimiter that no backslash escapes. */
static int parse_delimited(struct parser *p, char delimiter, struct str *text)
{
	struct cursor *c = &p->c;
	const char *start = c->at;

	while (c->at < c->end && *c->at != delimiter)
		if (*c->at++ == '\\' && c->at < c->end)
			c->at++;
	if (c->at == c->end)
		return error_at(
			p->err, start,
			"this is never closed; write s%cREGEX%cREPLACEMENT%c",
			delimiter, delimiter, delimiter);
	*text = str_between(start, c->at++);
	return 0;
}

static int parse_replace(struct parser *p, struct filter *filter)
{
	char delimiter = *p->c.at++;
	struct str pattern = NO_STR, replacement = NO_STR;

	if (parse_delimited(p, delimiter, &pattern) < 0 ||
	    parse_delimited(p, delimiter, &replacement) < 0)
		return -1;
	filter->kind = FILTER_REPLACE;
	filter->pattern = pattern;
	filter->global = consume(&p->c, "g");
	filter->regex = regex_compile(p->arena, pattern, false, p->err);
	if (filter->regex)
		filter->replacement = regex_replacement(p->arena, filter->regex,
							replacement, p->err);
	return filter->replacement.ptr ? 0 : -1;
}

static int parse_filter(struct parser *p, struct filter *filter)
{
	struct str name = consume_while(&p->c, is_letter);
	int next = peek(&p->c);
	int64_t width = 0;

	*filter = (struct filter){ .kind = FILTER_LOWER };
	if (str_is(name, "s") && next > ' ' && next < 0x7f && !is_digit(next) &&
	    next != '\\')
		return parse_replace(p, filter);
	if (str_is(name, "pad") && consume(&p->c, ":")) {
		if (parse_number(p, MAX_PAD, &width) < 0)
			return -1;
		*filter = (struct filter){ .kind = FILTER_PAD,
					   .width = (size_t)width };
	} else if (str_is(name, "upper")) {
		filter->kind = FILTER_UPPER;
	} else if (!str_is(name, "lower")) {
		return error_at(p->err, name.ptr,
				"unknown filter; use lower, upper, pad:N or "
				"s/REGEX/REPLACEMENT/");
	}
	return 0;
}

static int parse_variable(struct parser *p, struct part *part)
{
	struct str name = consume_while(&p->c, is_letter);
	bool minus;

	if (str_is(name, "key")) {
		part->kind = PART_KEY;
		return 0;
	}
	if (!str_is(name, "index") && !str_is(name, "n"))
		return error_at(p->err, name.ptr - 1,
				"unknown placeholder; use @index, @key or @n");
	part->kind = name.len == 1 ? PART_POSITION : PART_INDEX;
	consume_while(&p->c, is_blank);
	minus = consume(&p->c, "-");
	if (!minus && !consume(&p->c, "+"))
		return 0;
	consume_while(&p->c, is_blank);
	if (parse_number(p, MAX_STORED_INDEX, &part->number) < 0)
		return -1;
	part->number *= minus ? -1 : 1;
	return 0;
}

static int set_path(struct parser *p, struct part *part,
		    const struct path *path)
{
	part->kind = PART_PATH;
	return subject_path_from(p->arena, path,
				 selects_modules(p->template->selector),
				 &part->path, p->err);
}

static int parse_value(struct parser *p, struct part *part)
{
	size_t captures = p->template->selector->capture_count;
	struct path path;

	if (consume(&p->c, "@"))
		return parse_variable(p, part);
	if (path_parse(p->arena, &p->c, &path, p->err) < 0)
		return -1;
	if (!str_is_digits(path.text))
		return set_path(p, part, &path);
	part->kind = PART_CAPTURE;
	part->number = path.steps->index;
	if (part->number < 1 || (size_t)part->number > captures)
		return error_at(p->err, path.text.ptr,
				"there is no such capture: the selector has "
				"%zu, numbered from 1",
				captures);
	return 0;
}

static void add_part(struct parser *p, const struct part *part)
{
	VEC_ADD(p->arena, p->template->parts, *part);
	p->template->kinds |= 1U << part->kind;
}

static int parse_placeholder(struct parser *p)
{
	struct part part = { .place = p->place };
	const char *start = p->c.at++;

	consume_while(&p->c, is_blank);
	if (parse_value(p, &part) < 0)
		return -1;
	while (consume_while(&p->c, is_blank), consume(&p->c, "|")) {
		struct filter filter;

		consume_while(&p->c, is_blank);
		if (parse_filter(p, &filter) < 0)
			return -1;
		VEC_ADD(p->arena, part.filters, filter);
	}
	if (!consume(&p->c, "}"))
		return error_at(p->err, p->c.at,
				"expected | or } here; write {{ for a brace");
	part.source = str_between(start, p->c.at);
	add_part(p, &part);
	return 0;
}

/* Follow one byte of literal text into or out of an address's brackets. */
static void track_place(struct parser *p, char byte)
{
	if (p->place == IN_QUOTES) {
		if (byte == '"')
			p->place = IN_BRACKET;
		else if (byte == '\\' &&
			 (peek(&p->c) == '"' || peek(&p->c) == '\\'))
			p->c.at++;
	} else if (p->place != IN_KEY && byte == '"') {
		p->place = IN_QUOTES;
	} else if (p->place != IN_KEY && (byte == '[' || byte == ']')) {
		p->place = byte == '[' ? IN_BRACKET : IN_NAME;
	}
}

/*
 * Refuse ${name} as in HCL and $1 as in sed, which would put a dollar sign into
 * every key.
 */
static int check_dollar(struct parser *p)
{
	struct cursor next = { p->c.at + 1, p->c.end };
	int digit = peek(&next) - '0';

	if (*p->c.at != '$')
		return 0;
	if (peek(&next) == '{' && !consume(&next, "{{"))
		return error_at(
			p->err, p->c.at,
			"a placeholder takes no dollar sign; write {name}, "
			"or {name|s/^/$$/} to have one in the key");
	if (digit >= 1 && digit <= 9 &&
	    (size_t)digit <= p->template->selector->capture_count)
		return error_at(p->err, p->c.at, "write a capture as {%d}",
				digit);
	return 0;
}

static int parse_part(struct parser *p)
{
	struct cursor *c = &p->c;
	struct part part = { .kind = PART_TEXT, .source = { c->at, 1 } };

	if (!consume(c, "{{") && !consume(c, "}}")) {
		if (peek(c) == '{')
			return parse_placeholder(p);
		if (peek(c) == '}')
			return error_at(
				p->err, c->at,
				"this brace closes nothing; write }} for one");
		while (c->at < c->end && *c->at != '{' && *c->at != '}') {
			if (check_dollar(p) < 0)
				return -1;
			track_place(p, *c->at++);
		}
		part.source = str_between(part.source.ptr, c->at);
	}
	add_part(p, &part);
	return 0;
}

/* A key template with no brace is one attribute path. */
static int parse_bare_path(struct parser *p)
{
	struct part part = { .place = IN_KEY, .source = p->template->text };
	struct path path;

	if (peek(&p->c) != '@' &&
	    path_parse(p->arena, &p->c, &path, p->err) < 0)
		return -1;
	if (p->c.at < p->c.end)
		return error_at(p->err, p->c.at,
				"this cannot be part of a path; filters and @ "
				"go in braces, as in {name|lower}, and an odd "
				"name in brackets, as in tags[\"a name\"]");
	if (set_path(p, &part, &path) < 0)
		return -1;
	add_part(p, &part);
	return 0;
}

struct key_template *template_parse(struct arena *arena, struct str text,
				    enum place start,
				    const struct selector *selector,
				    struct error *err)
{
	struct key_template *template = NEW(arena, struct key_template, 1);
	struct parser p = { arena, cursor_on(text), template, start, err };

	template->text = text;
	template->selector = selector;
	if (text.len > MAX_ADDRESS_BYTES || !unicode_is_valid(text)) {
		error_at(err, text.ptr,
			 "a template must be UTF-8, within the limit of %d "
			 "bytes",
			 MAX_ADDRESS_BYTES);
		return NULL;
	}
	if (start == IN_KEY && !str_find(text, STR("{")))
		return parse_bare_path(&p) < 0 ? NULL : template;
	while (p.c.at < p.c.end)
		if (parse_part(&p) < 0)
			return NULL;
	return template;
}
