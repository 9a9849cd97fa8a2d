/* Decimal numbers handled as text, so that no digit is lost to rounding. */

#include "base/decimal.h"

#include "base/cursor.h"

/* A number that needs more zeros than this is written with an exponent. */
#define MAX_ZEROS 400
#define MAX_EXPONENT 1000000000

/*
 * The value is `digits`, read without their point, times 10^`exponent`. For
 * 012.50e3, `digits` is "12.5", `count` is 3 and `exponent` is 2. `huge` is set
 * if the written exponent is beyond MAX_EXPONENT.
 */
struct decimal {
	bool negative, huge;
	struct str digits; /* no zero at either end; empty for 0 */
	int64_t count, exponent;
};

static int64_t read_exponent(struct cursor *c, bool *huge)
{
	bool negative;
	int64_t exponent = 0;

	if (!consume(c, "e") && !consume(c, "E"))
		return 0;
	negative = !consume(c, "+") && consume(c, "-");
	for (; is_digit(peek(c)) && exponent <= MAX_EXPONENT; c->at++)
		exponent = exponent * 10 + (peek(c) - '0');
	*huge = exponent > MAX_EXPONENT;
	return negative ? -exponent : exponent;
}

static struct decimal split(struct str text)
{
	struct cursor c = cursor_on(text);
	struct decimal d = { .negative = consume(&c, "-") };
	const char *first = c.at, *point = str_end(consume_while(&c, is_digit));
	const char *end;

	if (consume(&c, "."))
		consume_while(&c, is_digit);
	end = c.at;
	while (first < end && (*first == '0' || *first == '.'))
		first++;
	if (first == end)
		return (struct decimal){ 0 };
	while (end[-1] == '0' || end[-1] == '.')
		end--;
	d.digits = str_between(first, end);
	d.count = (end - first) - (first < point && point < end);
	d.exponent = read_exponent(&c, &d.huge) + (point - end) + (point < end);
	return d;
}

/* Step over `intro` and digits after it, if both are there. */
static bool skip_digits_after(struct cursor *c, const char *intro)
{
	struct cursor ahead = *c;

	if (!consume(&ahead, intro) || !consume_while(&ahead, is_digit).len)
		return false;
	*c = ahead;
	return true;
}

struct str decimal_consume(struct cursor *c)
{
	static const char *const exponents[] = { "e",  "E",  "e+", "E+",
						 "e-", "E-", NULL };
	const char *start = consume_while(c, is_digit).ptr;
	const char *const *exponent = exponents;

	skip_digits_after(c, ".");
	while (*exponent && !skip_digits_after(c, *exponent))
		exponent++;
	return str_between(start, c->at);
}

bool decimal_to_int(struct str text, int64_t *value)
{
	struct decimal d = split(text);
	uint64_t n = 0;

	/* Nineteen digits cannot overflow 64 unsigned bits. */
	if (d.huge || d.exponent < 0 || d.count + d.exponent > 19)
		return false;
	for (size_t i = 0; i < d.digits.len; i++)
		if (d.digits.ptr[i] != '.')
			n = n * 10 + (uint64_t)(d.digits.ptr[i] - '0');
	for (int64_t i = 0; i < d.exponent; i++)
		n *= 10;
	if (n > INT64_MAX)
		return false;
	*value = d.negative ? -(int64_t)n : (int64_t)n;
	return true;
}

void decimal_normalize(struct buf *out, struct str text)
{
	struct decimal d = split(text);
	int64_t whole = d.count + d.exponent, written = 0;
	bool plain = d.exponent <= MAX_ZEROS && whole >= -MAX_ZEROS;

	if (d.huge || !d.count) {
		buf_add(out, d.huge ? text : STR("0"));
		return;
	}
	if (d.negative)
		buf_putc(out, '-');
	if (plain && whole <= 0) {
		buf_puts(out, "0.");
		buf_repeat(out, '0', (size_t)-whole);
	}
	for (size_t i = 0; i < d.digits.len; i++) {
		if (d.digits.ptr[i] == '.')
			continue;
		if (plain && written && written == whole)
			buf_putc(out, '.');
		buf_putc(out, d.digits.ptr[i]);
		written++;
	}
	if (!plain) {
		buf_putc(out, 'e');
		buf_add_int(out, d.exponent);
	} else if (d.exponent > 0) {
		buf_repeat(out, '0', (size_t)d.exponent);
	}
}
