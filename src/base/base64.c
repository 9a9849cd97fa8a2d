/* Base64 encoding and decoding (RFC 4648). */

#include "base/base64.h"

#include <string.h>

#define DIGITS 64

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
			     "abcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_add(struct buf *out, struct str bytes)
{
	for (size_t i = 0; i < bytes.len; i += 3) {
		size_t count = bytes.len - i < 3 ? bytes.len - i : 3;
		uint32_t bits = 0;

		for (size_t j = 0; j < count; j++)
			bits |= (uint32_t)(unsigned char)bytes.ptr[i + j]
				<< (16 - 8 * j);
		for (size_t j = 0; j <= count; j++)
			buf_putc(out, digits[bits >> (18 - 6 * j) & 63]);
		buf_repeat(out, '=', 3 - count);
	}
}

struct str base64_text(struct arena *arena, struct str encoded)
{
	struct buf text = { .arena = arena };
	unsigned bits = 0, count = 0;

	if (!encoded.len || encoded.len % 4)
		return NO_STR;
	for (int pads = 0; pads < 2 && str_ends(encoded, STR("=")); pads++)
		encoded.len--;
	for (size_t i = 0; i < encoded.len; i++) {
		const char *digit =
			encoded.ptr[i] ? strchr(digits, encoded.ptr[i]) : NULL;
		unsigned byte;

		if (!digit)
			return NO_STR;
		bits = (bits << 6 | (unsigned)(digit - digits)) & 0xffff;
		count += 6;
		if (count < 8)
			continue;
		count -= 8;
		byte = bits >> count & 0xff;
		if (byte > '~' || (byte < ' ' && !is_space((int)byte)))
			return NO_STR;
		buf_putc(&text, (char)byte);
	}
	return buf_str(&text);
}
