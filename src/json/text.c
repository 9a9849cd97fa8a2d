/* Decodes and quotes JSON strings, and reformats scanned JSON text. */

#include "json/text.h"

#include "base/unicode.h"
#include "json/scan.h"

static const char escape_letters[] = "\"\\bfnrt";
static const char escape_meanings[] = "\"\\\b\f\n\r\t";

/*
 * Read the digits of a \u escape, and of a second if they are a surrogate pair.
 */
static int32_t read_code(struct cursor *c)
{
	int64_t code = consume_hex(c, 4), low;
	struct cursor ahead = *c;

	if ((code & 0xfc00) != 0xd800 || !consume(&ahead, "\\u"))
		return (int32_t)code;
	low = consume_hex(&ahead, 4);
	if ((low & 0xfc00) != 0xdc00)
		return (int32_t)code;
	*c = ahead;
	return (int32_t)(0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff));
}

/* Decode what follows a backslash; if that is no escape, keep the backslash. */
static void read_escape(struct cursor *c, struct buf *out)
{
	int next = peek(c);
	const char *letter = next > 0 ? strchr(escape_letters, next) : NULL;
	struct cursor digits = { c->at + (next >= 0), c->end };

	if (letter) {
		buf_putc(out, escape_meanings[letter - escape_letters]);
		c->at++;
	} else if (next == 'u' && consume_hex(&digits, 4) >= 0) {
		c->at++;
		unicode_add(out, read_code(c));
	} else if (next != '/') {
		buf_putc(out, '\\');
	}
}

struct str json_unescape(struct arena *arena, struct str body)
{
	const char *escape = memchr(body.ptr, '\\', body.len);
	struct cursor c = cursor_on(body);
	struct buf out = { .arena = arena };

	if (!escape)
		return body;
	buf_reserve(&out, body.len + 4);
	for (; escape; escape = memchr(c.at, '\\', (size_t)(c.end - c.at))) {
		buf_add(&out, str_between(c.at, escape));
		c.at = escape + 1;
		read_escape(&c, &out);
	}
	buf_add(&out, cursor_rest(&c));
	return buf_str(&out);
}

struct str json_decode(struct arena *arena, struct str raw)
{
	return json_unescape(arena, (struct str){ raw.ptr + 1, raw.len - 2 });
}

struct str json_string_of(struct arena *arena, struct str raw)
{
	return json_kind_of(raw) == JSON_STRING ? json_decode(arena, raw)
						: NO_STR;
}

/* Whether a byte is copied as it is in both styles of quoting. */
static bool is_plain_byte(int c)
{
	return c >= ' ' && c < 0x7f && c != '"' && c != '\\' && c != '<' &&
	       c != '>' && c != '&';
}

static bool go_escapes(int32_t code)
{
	return code < ' ' || code == '<' || code == '>' || code == '&' ||
	       code == 0x2028 || code == 0x2029;
}

static bool is_control(int32_t code)
{
	return code < ' ' || (code >= 0x7f && code < 0xa0);
}

/* `escapes` picks the characters to write as \uXXXX. */
static void quote(struct buf *out, struct str text, bool (*escapes)(int32_t))
{
	struct cursor c = cursor_on(text.ptr ? text : STR(""));

	buf_putc(out, '"');
	for (;;) {
		const char *meaning;
		int32_t code;

		buf_add(out, consume_while(&c, is_plain_byte));
		if (c.at == c.end)
			break;
		code = unicode_next(&c);
		meaning = code > 0 && code < 0x80
				  ? strchr(escape_meanings, code)
				  : NULL;
		if (meaning) {
			buf_putc(out, '\\');
			buf_putc(out,
				 escape_letters[meaning - escape_meanings]);
		} else if (code < 0) {
			buf_puts(out, "\\ufffd");
		} else if (escapes(code)) {
			buf_printf(out, "\\u%04x", (unsigned)code);
		} else {
			unicode_add(out, code);
		}
	}
	buf_putc(out, '"');
}

void json_quote(struct buf *out, struct str text)
{
	quote(out, text, is_control);
}

void json_quote_as_go(struct buf *out, struct str text)
{
	quote(out, text, go_escapes);
}

/* The token at `at` if that is a string, otherwise one byte. */
static struct str token_at(const char *at)
{
	const char *end = at;

	if (*at == '"')
		while (*++end != '"')
			end += *end == '\\';
	return str_between(at, end + 1);
}

struct str json_first_span(struct str text)
{
	const char *at = text.ptr;
	size_t depth = 0;

	if (json_kind_of(text) < JSON_STRING) {
		while (at < str_end(text) && !is_space(*at) &&
		       !strchr(",]}", *at))
			at++;
		return str_between(text.ptr, at);
	}
	do {
		depth += (size_t)(*at == '{' || *at == '[') -
			 (size_t)(*at == '}' || *at == ']');
		at = str_end(token_at(at));
	} while (depth);
	return str_between(text.ptr, at);
}

void json_compact(struct buf *out, struct str raw)
{
	for (struct cursor c = cursor_on(raw); c.at < c.end;) {
		struct str token = token_at(c.at);

		buf_add(out, token);
		c.at += token.len;
		consume_while(&c, is_space);
	}
}

static void break_line(struct buf *out, struct str newline, size_t depth)
{
	buf_add(out, newline);
	buf_repeat(out, ' ', 2 * depth);
}

void json_indent(struct buf *out, struct str compact, struct str newline)
{
	size_t depth = 0;

	for (struct cursor c = cursor_on(compact); c.at < c.end;) {
		struct str token = token_at(c.at);
		char first = *c.at;

		if (consume(&c, "{}") || consume(&c, "[]")) {
			buf_add(out, str_between(token.ptr, c.at));
			continue;
		}
		if (first == '}' || first == ']')
			break_line(out, newline, --depth);
		buf_add(out, token);
		c.at += token.len;
		if (first == ':')
			buf_putc(out, ' ');
		else if (first == '{' || first == '[' || first == ',')
			break_line(out, newline, depth += first != ',');
	}
}

bool json_is_empty(struct str raw)
{
	enum json_kind kind = json_kind_of(raw);

	if (kind == JSON_ARRAY || kind == JSON_OBJECT)
		return str_trim(str_skip(raw, 1)).len == 1;
	return kind == JSON_ABSENT || kind == JSON_NULL;
}

void json_separate(struct buf *out)
{
	if (!strchr("[{", out->ptr[out->len - 1]))
		buf_putc(out, ',');
}

void json_member(struct buf *out, const char *name)
{
	json_separate(out);
	buf_putc(out, '"');
	buf_puts(out, name);
	buf_puts(out, "\":");
}
