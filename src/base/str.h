#ifndef TF_STR_H
#define TF_STR_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Strings as a pointer and a length, and tests of ASCII characters. */

/* A view of bytes, which may hold NULs. A NULL `ptr` means "absent". */
struct str {
	const char *ptr;
	size_t len;
};

#define STR(literal) ((struct str){ "" literal, sizeof(literal) - 1 })
#define NO_STR ((struct str){ NULL, 0 })

/* The two arguments of "%.*s". */
#define STR_ARG(s) (int)(s).len, (s).ptr ? (s).ptr : ""

static inline struct str str_from(const char *text)
{
	return (struct str){ text, strlen(text) };
}

static inline struct str str_between(const char *start, const char *end)
{
	return (struct str){ start, (size_t)(end - start) };
}

/* C allows no offset to the NULL of an absent string, not even 0. */
static inline const char *str_end(struct str s)
{
	return s.len ? s.ptr + s.len : s.ptr;
}

static inline struct str str_skip(struct str s, size_t count)
{
	return (struct str){ count ? s.ptr + count : s.ptr, s.len - count };
}

static inline bool str_equal(struct str a, struct str b)
{
	return a.len == b.len && (!a.len || !memcmp(a.ptr, b.ptr, a.len));
}

static inline bool str_is(struct str s, const char *text)
{
	return str_equal(s, str_from(text));
}

static inline bool str_starts(struct str s, struct str prefix)
{
	return s.len >= prefix.len &&
	       str_equal((struct str){ s.ptr, prefix.len }, prefix);
}

static inline bool str_ends(struct str s, struct str suffix)
{
	return s.len >= suffix.len &&
	       str_equal(str_skip(s, s.len - suffix.len), suffix);
}

static inline bool is_digit(int c)
{
	return c >= '0' && c <= '9';
}

static inline bool is_letter(int c)
{
	return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool is_space(int c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Eight bytes at once, for loops that would be slow with one. */
static inline uint64_t word_at(const char *at)
{
	uint64_t word;

	memcpy(&word, at, sizeof(word));
	return word;
}

/* A 64-bit word with `value` in each of its bytes. */
#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* The value of a hexadecimal digit, or -1. */
int hex_value(int c);

/* Bytewise order. */
int str_compare(struct str a, struct str b);

/* The first occurrence of `needle`, or NULL. */
const char *str_find(struct str s, struct str needle);

/* The last occurrence of `byte`, or NULL. macOS has no memrchr(). */
const char *str_find_last(struct str s, char byte);

/* Whether `s` is one of the NULL-terminated `words`, in any ASCII case. */
bool str_among(struct str s, const char *const *words);

/*
 * The edit distance of two texts. After their common prefix, only the last 100
 * bytes of each count. Once the distance cannot be less than `bound`, this may
 * stop early and return `bound`.
 */
size_t str_distance(struct str a, struct str b, size_t bound);

bool str_is_digits(struct str s);
struct str str_trim(struct str s);
struct str str_copy(struct arena *arena, struct str s);

/* A copy with a NUL after it. */
const char *str_cstr(struct arena *arena, struct str s);

/*
 * Split off and return what precedes the first `separator`: with '.', "a.b"
 * gives "a" and leaves "b" in `rest`. If there is no separator, return all of
 * `rest` and leave it absent.
 */
struct str str_cut(struct str *rest, char separator);

/*
 * A hash that is the same in every run, but depends on the machine's byte
 * order. Temporary addresses and lineages in the output are derived from it, so
 * changing it changes that output.
 */
uint64_t str_hash(struct str s);

/* Combine `value` into `hash`. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
	hash = (hash ^ (hash >> 29)) * 0xbf58476d1ce4e5b9U + value;
	hash = (hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15U;
	return hash ^ (hash >> 31);
}

#endif
