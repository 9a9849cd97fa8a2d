/* Copies lines of JSON into a window, without their indentation. */

#include "json/window.h"

/* A fixed-size copy of a short line is quicker than an exact one. */
#define SHORT_LINE 64

void window_fill(struct window *window, struct str *rest)
{
	const char *at = rest->ptr, *end = str_end(*rest);
	size_t used = 0, count = 0;

	window->line = 0;
	while (count < WINDOW_LINES && end - at > WINDOW_BYTES) {
		const char *start = skip_indentation(at, end);
		const char *newline =
			memchr(start, '\n', (size_t)(end - start));
		size_t len = (size_t)((newline ? newline + 1 : end) - start);

		if (used + len + SHORT_LINE > WINDOW_BYTES ||
		    end - start < SHORT_LINE) {
			/*
			 * The line does not fit. If it is the first, it is
			 * passed whole and in place, since yajl rereads a token
			 * that is cut.
			 */
			end = start + len;
			break;
		}
		if (len <= SHORT_LINE)
			memcpy(window->bytes + used, start, SHORT_LINE);
		else
			memcpy(window->bytes + used, start, len);
		used += len;
		at = start + len;
		window->lines[count++] = (struct window_line){ used, at };
	}
	window->text = (struct str){ window->bytes, used };
	/* A long line, or the last bytes of the input: use them in place. */
	if (!count) {
		window->text = str_between(at, end);
		window->lines[0] =
			(struct window_line){ window->text.len, end };
		at = end;
	}
	*rest = str_between(at, str_end(*rest));
}
