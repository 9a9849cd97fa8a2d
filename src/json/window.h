#ifndef TF_JSON_WINDOW_H
#define TF_JSON_WINDOW_H

#include "base/str.h"

/*
 * Nearly half of a state is indentation, which yajl reads a byte at a time. A
 * window holds the next lines of the input without their indentation. That
 * changes no meaning: the line breaks stay, and a line break inside a string is
 * an error anyway.
 */

#define WINDOW_BYTES 16384
#define WINDOW_LINES 1024

struct window {
	/* What yajl reads. It ends at a line break, or with the input. */
	struct str text;
	/* The line that window_source() last found. */
	size_t line;
	struct window_line {
		size_t end; /* in `text` */
		const char *source_end;
	} lines[WINDOW_LINES];
	char bytes[WINDOW_BYTES];
};

/* The first byte from `at` on that is no space, or `end`. */
static inline const char *skip_indentation(const char *at, const char *end)
{
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
	for (; end - at >= 8; at += 8) {
		uint64_t word = word_at(at) ^ EACH_BYTE(' ');

		if (word)
			return at + __builtin_ctzll(word) / 8;
	}
#endif
	while (at < end && *at == ' ')
		at++;
	return at;
}

/* Fill the window with lines taken off `rest`, which must not be empty. */
void window_fill(struct window *window, struct str *rest);

/*
 * Map an offset in the window's `text` to its place in the input. Until the
 * next fill, offsets must not decrease from call to call.
 */
static inline const char *window_source(struct window *window, size_t offset)
{
	const struct window_line *line = &window->lines[window->line];

	for (; line->end < offset; line++)
		window->line++;
	return line->source_end - (line->end - offset);
}

#endif
