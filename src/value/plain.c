/* Decides whether a value looks harmless enough to be shown unasked. */

#include "value/plain.h"

#include "value/secret_names.h"

#define MAX_BYTES 256
#define MAX_WORDS 8
/* A run of letters this long is a token, and no word of a name. */
#define OPAQUE_LETTERS 32
/* The same for a run that has a digit in it. */
#define OPAQUE_WITH_DIGITS 20
/*
 * So is a run of small letters, capitals and digits that changes between them
 * this often. WebServer01 changes four times.
 */
#define OPAQUE_CHANGES 6

enum {
	SMALL = 1,
	CAPITAL = 2,
	DIGIT = 4,
};

static unsigned class_of(int c)
{
	if (is_letter(c))
		return c >= 'a' ? SMALL : CAPITAL;
	return is_digit(c) ? DIGIT : 0;
}

/*
 * Consume a run of letters and digits, and return whether it looks generated,
 * as a token does.
 */
static bool consume_opaque_run(struct cursor *c)
{
	size_t length = 0, changes = 0;
	unsigned seen = 0, last = class_of(peek(c)), now;

	for (; (now = class_of(peek(c))); c->at++, length++) {
		changes += now != last;
		seen |= now;
		last = now;
	}
	return length >= (seen & DIGIT ? OPAQUE_WITH_DIGITS : OPAQUE_LETTERS) ||
	       (seen == (SMALL | CAPITAL | DIGIT) && changes >= OPAQUE_CHANGES);
}

/*
 * Whether text with spaces is a few ordinary words. It is not if a word is an
 * option or is quoted, or if more follows a label ("pin: 1234") or the name of
 * a secret ("password hunter2").
 */
static bool is_prose(struct str text)
{
	for (size_t count = 1; text.ptr; count++) {
		struct str word = str_cut(&text, ' ');

		if (count > MAX_WORDS ||
		    (word.len > 1 && strchr("-'", *word.ptr)) ||
		    (text.ptr &&
		     (str_ends(word, STR(":")) || is_secret_name(word))))
			return false;
	}
	return true;
}

static bool text_is_plain(struct str text)
{
	bool has_colon = false, has_space = false;

	if (text.len > MAX_BYTES)
		return false;
	for (struct cursor rest = cursor_on(text); !consume_opaque_run(&rest);
	     rest.at++) {
		int c = peek(&rest);

		if (c < 0)
			return !has_space || is_prose(text);
		/* These mark a script, a document, a query or a URL's user. */
		if (c < ' ' || strchr("\"$&;<=>?\\^`{|}", c) ||
		    (c == '@' && has_colon))
			return false;
		has_colon |= c == ':';
		has_space |= c == ' ';
	}
	return false;
}

bool value_is_plain(const struct json *value)
{
	if (value->kind == JSON_STRING)
		return text_is_plain(value->text);
	JSON_EACH (m, value)
		if (!text_is_plain(m->name) || !value_is_plain(m))
			return false;
	return true;
}
