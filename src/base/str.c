/* Searching, comparing, hashing and copying of counted strings. */

#include "base/str.h"

#include "base/vec.h"

#include <strings.h>

int hex_value(int c)
{
	if (is_digit(c))
		return c - '0';
	c |= 0x20;
	return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

int str_compare(struct str a, struct str b)
{
	size_t shared = a.len < b.len ? a.len : b.len;
	int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;

	return order ? order : ORDER(a.len, b.len);
}

const char *str_find(struct str s, struct str needle)
{
	const char *start = s.len ? s.ptr : NULL;

	/* Most searches fail here, before memmem() has set up its table. */
	if (start && needle.len)
		start = memchr(start, *needle.ptr, s.len);
	return start ? memmem(start, (size_t)(str_end(s) - start), needle.ptr,
			      needle.len)
		     : NULL;
}

const char *str_find_last(struct str s, char byte)
{
	while (s.len--)
		if (s.ptr[s.len] == byte)
			return s.ptr + s.len;
	return NULL;
}

bool str_among(struct str s, const char *const *words)
{
	for (; s.len && *words; words++)
		if ((s.ptr[0] | 0x20) == (**words | 0x20) &&
		    strlen(*words) == s.len &&
		    !strncasecmp(*words, s.ptr, s.len))
			return true;
	return false;
}

bool str_is_digits(struct str s)
{
	for (size_t i = 0; i < s.len; i++)
		if (!is_digit(s.ptr[i]))
			return false;
	return s.len > 0;
}

struct str str_trim(struct str s)
{
	while (s.len && is_space(s.ptr[0]))
		s = str_skip(s, 1);
	while (s.len && is_space(s.ptr[s.len - 1]))
		s.len--;
	return s;
}

struct str str_copy(struct arena *arena, struct str s)
{
	return (struct str){ arena_copy(arena, s.ptr, s.len), s.len };
}

struct str str_cut(struct str *rest, char separator)
{
	struct str head = *rest;
	const char *at =
		head.len ? memchr(head.ptr, separator, head.len) : NULL;

	*rest = at ? str_between(at + 1, str_end(head)) : NO_STR;
	return at ? str_between(head.ptr, at) : head;
}

uint64_t str_hash(struct str s)
{
	uint64_t hash = s.len, word = 0;
	size_t i = 0;

	for (; i + sizeof(word) <= s.len; i += sizeof(word)) {
		memcpy(&word, s.ptr + i, sizeof(word));
		hash = hash_mix(hash, word);
	}
	for (word = 0; i < s.len; i++)
		word = word << 8 | (unsigned char)s.ptr[i];
	return hash_mix(hash, word);
}

const char *str_cstr(struct arena *arena, struct str s)
{
	char *text = NEW(arena, char, s.len + 1);

	return s.len ? memcpy(text, s.ptr, s.len) : text;
}

#define COMPARED_BYTES 100

/* Levenshtein's algorithm, with one row of its table kept at a time. */
size_t str_distance(struct str a, struct str b, size_t bound)
{
	size_t row[COMPARED_BYTES + 1];

	for (; a.len && b.len && *a.ptr == *b.ptr; b = str_skip(b, 1))
		a = str_skip(a, 1);
	a = str_skip(a, a.len > COMPARED_BYTES ? a.len - COMPARED_BYTES : 0);
	b = str_skip(b, b.len > COMPARED_BYTES ? b.len - COMPARED_BYTES : 0);
	for (size_t j = 0; j <= b.len; j++)
		row[j] = j;
	for (size_t i = 0; i < a.len; i++) {
		size_t diagonal = row[0], least = ++row[0];

		for (size_t j = 1; j <= b.len; j++) {
			size_t replace = diagonal + (a.ptr[i] != b.ptr[j - 1]);
			size_t gap =
				1 + (row[j] < row[j - 1] ? row[j] : row[j - 1]);

			diagonal = row[j];
			row[j] = replace < gap ? replace : gap;
			least = row[j] < least ? row[j] : least;
		}
		if (least >= bound)
			return bound;
	}
	return row[b.len];
}
