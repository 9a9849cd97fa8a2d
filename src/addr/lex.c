/* Reads the names and keys of an address, by HCL's rules. */

#include "addr/lex.h"

#include "base/bounds.h"
#include "base/decimal.h"
#include "base/unicode.h"
#include "hcl/tokens.h"

static bool is_blank(int c)
{
	return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

int lex_peek(struct lexer *lexer)
{
	struct cursor *c = &lexer->c;

	do
		consume_while(c, is_blank);
	while ((peek(c) == '#' || peek(c) == '/') && consume_comment(c).len);
	return peek(c);
}

bool lex_consume(struct lexer *lexer, const char *token)
{
	return lex_peek(lexer) >= 0 && consume(&lexer->c, token);
}

struct str lex_name(struct lexer *lexer)
{
	const char *start;

	lex_peek(lexer);
	if (!lexer->wildcards)
		return consume_identifier(&lexer->c);
	/* In a selector, as in a 0.11 state, a name may start with a digit. */
	start = consume_name_characters(&lexer->c).ptr;
	while (consume(&lexer->c, "*"))
		consume_name_characters(&lexer->c);
	return str_between(start, lexer->c.at);
}

bool is_stored_name(struct str name)
{
	struct cursor c = cursor_on(name);

	return name.len && name.len <= MAX_KEY_BYTES &&
	       consume_name_characters(&c).len == name.len;
}

/* Any HCL number with an integer value will do, such as 1.0 or 1e2. */
int lex_index(struct lexer *lexer, struct key *key)
{
	struct str number = decimal_consume(&lexer->c);

	key->kind = KEY_INT;
	if (!decimal_to_int(number, &key->index))
		return error_at(lexer->err, number.ptr,
				"an index must be a whole number below 2^63; "
				"put other keys in double quotes");
	return 0;
}

static int read_escape(struct lexer *lexer, struct buf *text)
{
	static const char letters[] = "\"\\nrt", meanings[] = "\"\\\n\r\t";
	struct cursor *c = &lexer->c;
	const char *start = c->at - 1;
	const char *letter = peek(c) > 0 ? strchr(letters, peek(c)) : NULL;
	int64_t code;

	if (letter) {
		c->at++;
		buf_putc(text, meanings[letter - letters]);
		return 0;
	}
	if (consume(c, "u"))
		code = consume_hex(c, 4);
	else if (consume(c, "U"))
		code = consume_hex(c, 8);
	else
		return error_at(lexer->err, start,
				"unknown escape; use \\n, \\r, \\t, \\\", "
				"\\\\, \\uXXXX or \\UXXXXXXXX");
	if (code < 0)
		return error_at(lexer->err, start,
				"\\u needs four hexadecimal digits, \\U eight");
	if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
		return error_at(lexer->err, start,
				"this escape is not a Unicode character; write "
				"one above U+FFFF as \\UXXXXXXXX");
	unicode_add(text, (int32_t)code);
	return 0;
}

static bool is_literal(int c)
{
	return c != '"' && c != '\\' && c != '$' && c != '%' && c != '\n' &&
	       c != '\r';
}

/* Read what is_literal() stopped at, short of the closing quote. */
static int read_special(struct lexer *lexer, struct buf *text)
{
	struct cursor *c = &lexer->c;
	const char *start = c->at;

	if (consume(c, "\\"))
		return read_escape(lexer, text);
	if (consume(c, "${") || consume(c, "%{"))
		return error_at(lexer->err, start,
				"write ${ as $${ and %%{ as %%%%{ in a key");
	if (consume(c, "$${") || consume(c, "%%{"))
		start++;
	else if (!consume(c, "$") && !consume(c, "%"))
		return error_at(lexer->err, start,
				"the key's closing quote is missing; write a "
				"line break as \\n");
	buf_add(text, str_between(start, c->at));
	return 0;
}

int lex_string(struct lexer *lexer, struct key *key)
{
	struct cursor *c = &lexer->c;
	const char *start = c->at++;
	struct str text = consume_while(c, is_literal);
	struct buf decoded = { .arena = lexer->arena };

	if (peek(c) != '"')
		buf_add(&decoded, text);
	while (!consume(c, "\"")) {
		if (read_special(lexer, &decoded) < 0)
			return -1;
		buf_add(&decoded, consume_while(c, is_literal));
		text = buf_str(&decoded);
	}
	if (text.len > MAX_KEY_BYTES)
		return error_at(lexer->err, start,
				"the key is longer than the limit of %d bytes",
				MAX_KEY_BYTES);
	if (!unicode_is_valid(text))
		return error_at(
			lexer->err, start,
			"the key is not valid UTF-8; convert it with iconv");
	*key = STRING_KEY(unicode_nfc(lexer->arena, text));
	return 0;
}

static int read_key_value(struct lexer *lexer, struct key *key)
{
	int next = lex_peek(lexer);
	const char *start = lexer->c.at;

	if (next == '"')
		return lex_string(lexer, key);
	if (is_digit(next))
		return lex_index(lexer, key);
	if (lexer->wildcards && consume(&lexer->c, "*")) {
		key->kind = KEY_ANY;
		return 0;
	}
	if (next == '\'')
		return error_at(lexer->err, start,
				"a key goes in double quotes, not single ones");
	if (lex_name(lexer).len)
		return error_at(lexer->err, start,
				"a string key needs double quotes; if the "
				"shell ate them, put the whole address in "
				"single quotes, as in 'a.b[\"key\"]'");
	return error_at(lexer->err, start,
			"expected a key: a number without a sign, or a string "
			"in double quotes");
}

int lex_key(struct lexer *lexer, struct key *key)
{
	*key = NO_KEY;
	if (!lex_consume(lexer, "["))
		return 0;
	if (read_key_value(lexer, key) < 0)
		return -1;
	if (lex_consume(lexer, "]"))
		return 0;
	return error_at(lexer->err, lexer->c.at, "expected ] after the key%s",
			key->kind == KEY_INT
				? "; if the shell ate the quotes of a string "
				  "key, put the whole address in single quotes"
				: "");
}
