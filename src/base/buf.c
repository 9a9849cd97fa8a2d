/* Growable byte buffers, and printf(3) into them. */

#include "base/buf.h"

#include <stdio.h>

void buf_grow(struct buf *buf, size_t extra)
{
	size_t needed = buf->len + extra + 1;
	size_t capacity = buf->capacity ? buf->capacity * 2 : 64;

	if (capacity < needed)
		capacity = needed;
	buf->ptr = arena_grow(buf->arena, buf->ptr, buf->capacity, capacity);
	buf->capacity = capacity;
}

void buf_add_int(struct buf *buf, int64_t n)
{
	char digits[20], *first = digits + sizeof(digits);
	uint64_t rest = n < 0 ? -(uint64_t)n : (uint64_t)n;

	do {
		*--first = (char)('0' + rest % 10);
		rest /= 10;
	} while (rest);
	if (n < 0)
		buf_putc(buf, '-');
	buf_add(buf, str_between(first, digits + sizeof(digits)));
}

void buf_repeat(struct buf *buf, char c, size_t count)
{
	memset(buf_reserve(buf, count), c, count);
	buf->len += count;
}

/* Format on the stack first, so that a short text needs only one pass. */
void buf_vprintf(struct buf *buf, const char *format, va_list args)
{
	char short_text[256];
	va_list again;
	int len;

	va_copy(again, args);
	len = vsnprintf(short_text, sizeof(short_text), format, again);
	va_end(again);
	if (len <= 0)
		return;
	if ((size_t)len < sizeof(short_text))
		memcpy(buf_reserve(buf, (size_t)len), short_text, (size_t)len);
	else
		vsnprintf(buf_reserve(buf, (size_t)len), (size_t)len + 1,
			  format, args);
	buf->len += (size_t)len;
}

void buf_printf(struct buf *buf, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	buf_vprintf(buf, format, args);
	va_end(args);
}

char *buf_cstr(struct buf *buf)
{
	*buf_reserve(buf, 0) = '\0';
	return buf->ptr;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
	struct buf buf = { .arena = arena };
	va_list args;

	va_start(args, format);
	buf_vprintf(&buf, format, args);
	va_end(args);
	return buf_cstr(&buf);
}
