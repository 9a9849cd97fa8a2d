/*
 * Finds secrets inside text, without knowing its format. Each ":" and "=" is
 * examined as the start of a URL's "://", or as an assignment such as
 * `password: hunter2`.
 */

#include "value/secret_text.h"

#include "base/vec.h"
#include "json/text.h"
#include "value/naming.h"
#include "value/secret_names.h"

/* How far from a colon or an equals sign anything is looked for. */
#define REACH 512

/* In a URL, a user this long with no password is a token. */
#define SHORTEST_TOKEN 32

static struct cursor ahead_of(struct str text, const char *at)
{
	const char *end = str_end(text);

	return (struct cursor){ at, end - at > REACH ? at + REACH : end };
}

static bool is_quote(int c)
{
	return c == '"' || c == '\'';
}

static bool is_url_byte(int c)
{
	return !is_space(c) && c != '"';
}

static bool is_user_byte(int c)
{
	return is_url_byte(c) && c != ':' && c != '/';
}

/*
 * The password in what follows "scheme://", as in user:hunter2@host, or the
 * token in TOKEN@host. Absent if there is none, as in host:8080/a@b.
 */
static struct str url_password(struct cursor c)
{
	struct str user = consume_while(&c, is_user_byte);
	struct cursor port;
	const char *separator;

	separator = str_find(user, STR("@"));
	if (separator && separator - user.ptr >= SHORTEST_TOKEN)
		return str_between(user.ptr, separator);
	if (!consume(&c, ":"))
		return NO_STR;
	port = c;
	if (consume_while(&port, is_digit).len && peek(&port) == '/')
		return NO_STR;
	user = consume_while(&c, is_url_byte);
	separator = str_find_last(user, '@');
	return separator && separator > user.ptr
		       ? str_between(user.ptr, separator)
		       : NO_STR;
}

static bool is_name_byte(int c)
{
	return is_letter(c) || is_digit(c) || c == '_' || c == '-' || c == '.';
}

/*
 * The name that `separator` assigns to: token in `token=` or `"token":`. A
 * colon with no space or quote beside it, as in an ARN, assigns nothing.
 */
static struct str name_before(struct str text, const char *separator)
{
	const char *limit =
		separator - text.ptr > REACH ? separator - REACH : text.ptr;
	const char *end = separator, *start;

	while (end > limit && (end[-1] == ' ' || is_quote(end[-1])))
		end--;
	if (*separator == ':' && end == separator &&
	    (separator + 1 == str_end(text) || !is_space(separator[1])))
		return NO_STR;
	for (start = end; start > limit && is_name_byte(start[-1]);)
		start--;
	return str_between(start, end);
}

static bool is_bare_value_byte(int c)
{
	return !is_space(c) && !is_quote(c) && c != ',' && c != ';' &&
	       c != '&' && c != '}';
}

/* The value that follows a separator, without its quotes. */
static struct str value_after(struct cursor c)
{
	struct str rest;

	consume_while(&c, is_space);
	if (!is_quote(peek(&c)))
		return consume_while(&c, is_bare_value_byte);
	rest = str_skip(cursor_rest(&c), 1);
	return str_cut(&rest, *c.at);
}

/*
 * Whether a value is empty, a boolean, or a substitution such as ${TOKEN} or
 * $(cat file). ${TOKEN:-abc} has a default, which may be the secret.
 */
static bool says_nothing(struct str value)
{
	static const char *const blanks[] = { "null", "true", "false", "[]",
					      NULL };

	return !value.len || str_among(value, blanks) ||
	       (str_starts(value, STR("${")) && !str_find(value, STR(":-"))) ||
	       str_starts(value, STR("$("));
}

/*
 * Whether the value under `name` may only name a secret, as after
 * `existingSecret:`. Other uses of such a value need not be hidden.
 */
static bool names_a_store(struct str name)
{
	static const char *const stores[] = { "secret", "secrets", "credential",
					      "credentials", NULL };

	return str_among(take_last_word(&name), stores);
}

struct finder {
	struct str text;
	secret_sink *sink;
	void *context;
	/*
	 * A label such as `name: DB_PASSWORD` and a `value: x`, anywhere in the
	 * text, together make a secret.
	 */
	bool found, has_label, has_value;
};

static void found_secret(struct finder *f, struct str secret, bool is_sure)
{
	f->found = true;
	if (f->sink && is_sure)
		f->sink(f->context, secret);
}

static void examine_separator(struct finder *f, const char *separator)
{
	struct cursor c = ahead_of(f->text, separator + 1);
	struct str name, value;

	if (*separator == ':' && consume(&c, "//")) {
		value = url_password(c);
		if (!says_nothing(value))
			found_secret(f, value, true);
		return;
	}
	name = name_before(f->text, separator);
	if (!name.len)
		return;
	value = value_after(c);
	if (says_nothing(value))
		return;
	if (is_secret_name(name))
		found_secret(f, value, !names_a_store(name));
	f->has_value |= is_pair_value(name);
	f->has_label |= is_pair_label(name) && is_secret_name(value);
}

static bool has_secret_phrase(struct str text)
{
	static const char *const phrases[] = { "PRIVATE KEY-----",
					       "PRIVATE KEY BLOCK-----",
					       "--password ", "Bearer ",
					       "@tcp(" };

	for (size_t i = 0; i < COUNT_OF(phrases); i++)
		if (str_find(text, str_from(phrases[i])))
			return true;
	return false;
}

bool text_is_bare(struct str text)
{
	/* Each of the phrases above has a space or a "(". */
	static const bool is_syntax[256] = {
		['%'] = 1, ['+'] = 1, ['\\'] = 1, [':'] = 1,
		['='] = 1, [' '] = 1, ['('] = 1,
	};

	for (size_t i = 0; i < text.len; i++)
		if (is_syntax[(unsigned char)text.ptr[i]])
			return false;
	return true;
}

bool text_gives_secret_away(struct str text, secret_sink *sink, void *context)
{
	struct finder f = { .text = text, .sink = sink, .context = context };

	for (const char *separator = ":="; *separator; separator++)
		for (struct str rest = text;
		     str_cut(&rest, *separator), rest.ptr;)
			examine_separator(&f, rest.ptr - 1);
	return f.found || (f.has_label && f.has_value) ||
	       has_secret_phrase(text);
}

struct str undo_backslashes(struct arena *scratch, struct str text)
{
	if (!text.len || !memchr(text.ptr, '\\', text.len))
		return NO_STR;
	return json_unescape(scratch, text);
}

struct str undo_percents(struct arena *scratch, struct str text,
			 bool plus_is_space)
{
	struct buf out = { .arena = scratch };

	if (!text.len || !memchr(text.ptr, plus_is_space ? '+' : '%', text.len))
		return NO_STR;
	for (struct cursor c = cursor_on(text); c.at < c.end;) {
		int byte = (unsigned char)*c.at++;
		struct cursor digits = c;
		int64_t code = byte == '%' ? consume_hex(&digits, 2) : -1;

		if (code >= 0) {
			byte = (int)code;
			c = digits;
		} else if (byte == '+' && plus_is_space) {
			byte = ' ';
		}
		buf_putc(&out, (char)byte);
	}
	return buf_str(&out);
}
