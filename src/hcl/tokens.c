/* Steps over HCL's comments and identifiers. */

#include "hcl/tokens.h"

#include "base/unicode.h"

struct str consume_comment(struct cursor *c)
{
	struct str rest = cursor_rest(c), comment = { c->at, 0 };
	const char *close = str_starts(rest, STR("/*"))
				    ? str_find(str_skip(rest, 2), STR("*/"))
				    : NULL;

	if (close)
		comment = str_between(c->at, close + 2);
	else if (peek(c) == '#' || str_starts(rest, STR("//")))
		comment = str_cut(&rest, '\n');
	c->at = str_end(comment);
	return comment;
}

static bool is_ascii_name_byte(int c)
{
	return is_letter(c) || is_digit(c) || c == '_' || c == '-';
}

struct str consume_name_characters(struct cursor *c)
{
	const char *start = c->at;

	for (;;) {
		struct cursor ahead;

		consume_while(c, is_ascii_name_byte);
		ahead = *c;
		if (peek(c) < 0x80 ||
		    !unicode_continues_name(unicode_next(&ahead)))
			return str_between(start, c->at);
		*c = ahead;
	}
}

struct str consume_identifier(struct cursor *c)
{
	struct cursor ahead = *c;

	if (peek(c) < 0 || !unicode_starts_name(unicode_next(&ahead)))
		return (struct str){ c->at, 0 };
	return consume_name_characters(c);
}
