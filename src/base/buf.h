#ifndef TF_BUF_H
#define TF_BUF_H

#include "base/str.h"

#include <stdarg.h>

/* A string builder. */

#ifdef __GNUC__
#define PRINTF_LIKE(at, first) __attribute__((format(printf, at, first)))
#else
#define PRINTF_LIKE(at, first)
#endif

/*
 * Growable bytes in an arena. Start with `{ .arena = a }`. To truncate the
 * contents, lower `len`.
 */
struct buf {
	struct arena *arena;
	char *ptr;
	size_t len, capacity;
};

/* The slow path of buf_reserve(). */
void buf_grow(struct buf *buf, size_t extra);

/*
 * Make room for `extra` bytes and a NUL, and return where they start. The
 * caller adds to `len` what it writes there.
 */
static inline char *buf_reserve(struct buf *buf, size_t extra)
{
	if (extra >= buf->capacity - buf->len)
		buf_grow(buf, extra);
	return buf->ptr + buf->len;
}

static inline void buf_add(struct buf *buf, struct str s)
{
	if (s.len)
		memcpy(buf_reserve(buf, s.len), s.ptr, s.len);
	buf->len += s.len;
}

static inline void buf_puts(struct buf *buf, const char *text)
{
	buf_add(buf, str_from(text));
}

static inline void buf_putc(struct buf *buf, char c)
{
	*buf_reserve(buf, 1) = c;
	buf->len++;
}

/* The contents: never absent, and valid until the buffer is next changed. */
static inline struct str buf_str(const struct buf *buf)
{
	return (struct str){ buf->ptr ? buf->ptr : "", buf->len };
}

void buf_add_int(struct buf *buf, int64_t n);
void buf_repeat(struct buf *buf, char c, size_t count);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vprintf(struct buf *buf, const char *format, va_list args)
	PRINTF_LIKE(2, 0);

/* The contents with a NUL after them. */
char *buf_cstr(struct buf *buf);

/* A formatted, NUL-terminated string that lives in `arena`. */
char *arena_printf(struct arena *arena, const char *format, ...)
	PRINTF_LIKE(2, 3);

/* The same as a `struct str`. */
#define str_printf(...) str_from(arena_printf(__VA_ARGS__))

#endif
