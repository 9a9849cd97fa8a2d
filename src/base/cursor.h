#ifndef TF_CURSOR_H
#define TF_CURSOR_H

#include "base/str.h"

/* Helpers for hand-written parsers. None reads past the end of the text. */

/* A parser's place in its text. */
struct cursor {
	const char *at, *end;
};

static inline struct cursor cursor_on(struct str text)
{
	return (struct cursor){ text.ptr, str_end(text) };
}

static inline struct str cursor_rest(const struct cursor *c)
{
	return str_between(c->at, c->end);
}

/* The next byte, or -1 at the end. */
static inline int peek(const struct cursor *c)
{
	return c->at < c->end ? (unsigned char)*c->at : -1;
}

/* Step over `text` if it comes next. */
static inline bool consume(struct cursor *c, const char *text)
{
	if (!str_starts(cursor_rest(c), str_from(text)))
		return false;
	c->at += strlen(text);
	return true;
}

/* Step over the bytes that pass `test`, and return them. */
static inline struct str consume_while(struct cursor *c, bool (*test)(int))
{
	const char *start = c->at;

	while (c->at < c->end && test(peek(c)))
		c->at++;
	return str_between(start, c->at);
}

/*
 * Step over `count` hexadecimal digits and return their value. If there are
 * fewer, return -1, with the cursor after those that there are.
 */
static inline int64_t consume_hex(struct cursor *c, int count)
{
	int64_t value = 0;

	for (; count > 0; count--, c->at++) {
		if (hex_value(peek(c)) < 0)
			return -1;
		value = value * 16 + hex_value(peek(c));
	}
	return value;
}

#endif
