/* UTF-8 handling on top of utf8proc, with fast paths for ASCII. */

#include "base/unicode.h"

#include <stdlib.h>
#include <utf8proc.h>

int32_t unicode_next(struct cursor *c)
{
	utf8proc_int32_t code = peek(c);
	utf8proc_ssize_t len = 1;

	if (code >= 0x80)
		len = utf8proc_iterate((const utf8proc_uint8_t *)c->at,
				       c->end - c->at, &code);
	c->at += len > 0 ? len : 1;
	return len > 0 ? code : -1;
}

void unicode_add(struct buf *out, int32_t code)
{
	utf8proc_uint8_t *end = (utf8proc_uint8_t *)buf_reserve(out, 4);

	out->len += (size_t)utf8proc_encode_char(code, end);
}

static bool is_ascii(struct str s)
{
	uint64_t bits = 0;
	size_t i = 0;

	for (; i + sizeof(bits) <= s.len; i += sizeof(bits))
		bits |= word_at(s.ptr + i);
	for (; i < s.len; i++)
		bits |= (unsigned char)s.ptr[i];
	return !(bits & EACH_BYTE(0x80));
}

bool unicode_is_valid(struct str s)
{
	if (is_ascii(s))
		return true;
	for (struct cursor c = cursor_on(s); c.at < c.end;)
		if (unicode_next(&c) < 0)
			return false;
	return true;
}

size_t unicode_length(struct str s)
{
	size_t count = 0;

	for (size_t i = 0; i < s.len; i++)
		count += (s.ptr[i] & 0xc0) != 0x80;
	return count;
}

size_t unicode_width(struct str s)
{
	size_t width = 0;

	for (struct cursor c = cursor_on(s); c.at < c.end;) {
		int32_t code = unicode_next(&c);

		width += code < 0 ? 1 : (size_t)utf8proc_charwidth(code);
	}
	return width;
}

struct str unicode_nfc(struct arena *arena, struct str s)
{
	utf8proc_uint8_t *normal = NULL;
	utf8proc_ssize_t len;

	if (is_ascii(s))
		return s;
	len = utf8proc_map((const utf8proc_uint8_t *)s.ptr,
			   (utf8proc_ssize_t)s.len, &normal,
			   UTF8PROC_STABLE | UTF8PROC_COMPOSE);
	if (len == UTF8PROC_ERROR_NOMEM)
		allocated(NULL);
	if (len >= 0)
		s = str_copy(arena,
			     (struct str){ (char *)normal, (size_t)len });
	free(normal);
	return s;
}

static struct str map_case(struct arena *arena, struct str s,
			   utf8proc_int32_t (*change)(utf8proc_int32_t))
{
	struct buf out = { .arena = arena };

	for (struct cursor c = cursor_on(s); c.at < c.end;) {
		int32_t code = unicode_next(&c);

		if (code < 0)
			buf_putc(&out, c.at[-1]);
		else /* utf8proc has a capital for sharp s; Go has none. */
			unicode_add(&out, code == 0xdf ? code : change(code));
	}
	return buf_str(&out);
}

/*
 * Lower-case eight ASCII bytes at once. A byte's top bit is set in `from_a` if
 * the byte is at least 'A', and in `past_z` if it is above 'Z'. For a capital
 * that bit, shifted by two, is the 0x20 that makes it lower case.
 */
static uint64_t lower_each_byte(uint64_t word)
{
	uint64_t from_a = word + EACH_BYTE(0x80 - 'A'),
		 past_z = word + EACH_BYTE(0x7f - 'Z');

	return word | (from_a & ~past_z & EACH_BYTE(0x80)) >> 2;
}

struct str unicode_lower(struct arena *arena, struct str s)
{
	size_t i = 0;
	char *lower;

	if (!s.len)
		return STR("");
	if (!is_ascii(s))
		return map_case(arena, s, utf8proc_tolower);
	lower = arena_take(arena, s.len);
	for (uint64_t word; i + sizeof(word) <= s.len; i += sizeof(word)) {
		word = lower_each_byte(word_at(s.ptr + i));
		memcpy(lower + i, &word, sizeof(word));
	}
	for (; i < s.len; i++)
		lower[i] = (char)lower_each_byte((unsigned char)s.ptr[i]);
	return (struct str){ lower, s.len };
}

struct str unicode_upper(struct arena *arena, struct str s)
{
	return map_case(arena, s, utf8proc_toupper);
}

bool unicode_folds_to(struct str s, struct str word)
{
	struct cursor c = cursor_on(s);

	for (size_t i = 0; i < word.len; i++) {
		int32_t code = c.at < c.end ? unicode_next(&c) : -1;

		/* Through upper case, so that a long s becomes an s. */
		if (code >= 0x80)
			code = utf8proc_tolower(utf8proc_toupper(code));
		else if (is_letter(code))
			code |= 0x20;
		if (code < 0 || code != word.ptr[i])
			return false;
	}
	return c.at == c.end;
}

bool unicode_is_printable(int32_t code)
{
	utf8proc_category_t category;

	if (code < 0x80)
		return code >= ' ' && code < 0x7f;
	category = utf8proc_category(code);
	return category >= UTF8PROC_CATEGORY_LU &&
	       category <= UTF8PROC_CATEGORY_SO;
}

/* utf8proc lacks ID_Start and ID_Continue; these follow their definitions. */
bool unicode_starts_name(int32_t code)
{
	utf8proc_category_t category;

	if (code < 0x80)
		return is_letter(code) || code == '_';
	category = utf8proc_category(code);
	if (category >= UTF8PROC_CATEGORY_LU &&
	    category <= UTF8PROC_CATEGORY_LO)
		return code != 0x2e2f;
	return category == UTF8PROC_CATEGORY_NL || code == 0x1885 ||
	       code == 0x1886 || code == 0x2118 || code == 0x212e ||
	       code == 0x309b || code == 0x309c;
}

bool unicode_continues_name(int32_t code)
{
	utf8proc_category_t category;

	if (unicode_starts_name(code))
		return true;
	if (code < 0x80)
		return is_digit(code) || code == '-';
	category = utf8proc_category(code);
	return category == UTF8PROC_CATEGORY_MN ||
	       category == UTF8PROC_CATEGORY_MC ||
	       category == UTF8PROC_CATEGORY_ND ||
	       category == UTF8PROC_CATEGORY_PC || code == 0xb7 ||
	       code == 0x387 || (code >= 0x1369 && code <= 0x1371) ||
	       code == 0x19da;
}

void unicode_add_visible(struct buf *out, struct str s)
{
	for (struct cursor c = cursor_on(s.ptr ? s : STR("")); c.at < c.end;) {
		int32_t code = unicode_next(&c);

		if (code < 0)
			buf_printf(out, "\\x%02x", (unsigned char)c.at[-1]);
		else if (unicode_is_printable(code))
			unicode_add(out, code);
		else if (code <= 0xffff)
			buf_printf(out, "\\u%04x", (unsigned)code);
		else
			buf_printf(out, "\\U%08x", (unsigned)code);
	}
}
