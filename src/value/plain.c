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

static unsigned class_of(char c)
{
	if (is_letter(c))
		return c >= 'a' ? SMALL : CAPITAL;
	return is_digit(c) ? DIGIT : 0;
}

/* Whether some run of letters and digits looks generated, as a token does. */
static bool has_opaque_run(struct str text)
{
	size_t length = 0, changes = 0;
	unsigned seen = 0, last = 0;

	for (size_t i = 0; i < text.len; i++) {
		unsigned now = class_of(text.ptr[i]);

		length = now ? length + 1 : 0;
		changes = now ? changes + (last && now != last) : 0;
		seen = now ? seen | now : 0;
		last = now;
		if (length >= (seen & DIGIT ? OPAQUE_WITH_DIGITS
					    : OPAQUE_LETTERS) ||
		    (seen == (SMALL | CAPITAL | DIGIT) &&
		     changes >= OPAQUE_CHANGES))
			return true;
	}
	return false;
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
	for (size_t i = 0; i < text.len; i++) {
		char c = text.ptr[i];

		if (class_of(c))
			continue;
		/* These mark a script, a document, a query or a URL's user. */
		if ((unsigned char)c < ' ' || strchr("\"$&;<=>?\\^`{|}", c) ||
		    (c == '@' && has_colon))
			return false;
		has_colon |= c == ':';
		has_space |= c == ' ';
	}
	return !has_opaque_run(text) && (!has_space || is_prose(text));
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
