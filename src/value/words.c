#include "value/words.h"

#include "base/map.h"

#include <stdio.h>

/* A text with more words is cut into no pieces, and only its start is searched. */
#define MAX_WORDS 24

struct words {
	uint64_t hashes[MAX_WORDS];
	size_t count;
	bool has_more;
};

static bool is_word_byte(char c)
{
	return is_letter(c) || is_digit(c) || c & 0x80;
}

/* Take the next word off `rest` and return its hash; 0 if there is none. */
static uint64_t take_word(struct str *rest)
{
	uint64_t hash = 0;

	while (rest->len && !is_word_byte(*rest->ptr))
		*rest = str_skip(*rest, 1);
	for (; rest->len && is_word_byte(*rest->ptr);
	     *rest = str_skip(*rest, 1))
		hash = (hash ^ (unsigned char)(is_letter(*rest->ptr)
						       ? *rest->ptr | 0x20
						       : *rest->ptr)) *
		       0x100000001b3U;
	return hash;
}

static struct str take_word_text(struct str *rest)
{
	struct str word;

	while (rest->len && !is_word_byte(*rest->ptr))
		*rest = str_skip(*rest, 1);
	word = *rest;
	take_word(rest);
	word.len -= rest->len;
	return word;
}

bool words_grow(struct str from, struct str to)
{
	struct str word = take_word_text(&from);

	if (!word.len)
		return false;
	while (word.len && to.len)
		if (str_starts(take_word_text(&to), word))
			word = take_word_text(&from);
	return !word.len;
}

struct str words_after(struct str name, struct str stem)
{
	for (struct str word = take_word_text(&stem); word.len;
	     word = take_word_text(&stem))
		if (!str_starts(word, take_word_text(&name)))
			return STR("");
	return name;
}

static struct words split(struct str text)
{
	struct words words = { .count = 0 };

	for (uint64_t word = take_word(&text); word; word = take_word(&text)) {
		words.has_more = words.count == MAX_WORDS;
		if (words.has_more)
			break;
		words.hashes[words.count++] = word;
	}
	return words;
}

uint64_t words_hash(struct str text)
{
	struct str rest = text;
	uint64_t hash = 0;

	for (uint64_t word = take_word(&rest); word; word = take_word(&rest))
		hash = hash_mix(hash, word);
	return hash ? hash : str_hash(text);
}

uint64_t key_words_hash(struct key key)
{
	char digits[24];

	if (key.kind == KEY_STRING)
		return words_hash(key.text);
	snprintf(digits, sizeof(digits), "%lld", (long long)key.index);
	return words_hash(str_from(digits));
}

uint64_t suffix_hash(struct str text)
{
	struct words words = split(text);

	return words.count > 1 && !words.has_more
		       ? hash_mix(0, words.hashes[words.count - 1])
		       : 0;
}

static void add_words(struct map *seen, uint64_t *sum, struct str text)
{
	for (uint64_t word = take_word(&text); word; word = take_word(&text))
		*sum += map_add(seen, BYTES_OF(word)) ? hash_mix(1, word) : 0;
}

static void add_step_words(struct map *seen, uint64_t *sum, struct step step)
{
	add_words(seen, sum, step.name);
	if (step.key.kind == KEY_STRING)
		add_words(seen, sum, step.key.text);
	else if (step.key.kind == KEY_INT)
		*sum += hash_mix(2, (uint64_t)step.key.index);
}

uint64_t addr_words_hash(struct arena *scratch, const struct addr *addr)
{
	struct map seen = { .arena = scratch };
	uint64_t sum = 0;

	for (size_t i = 0; i < addr->module->depth; i++)
		add_step_words(&seen, &sum, addr->module->steps[i]);
	add_step_words(&seen, &sum, (struct step){ addr->name, addr->key });
	return sum;
}

bool add_pieces(struct arena *arena, struct hashes *pieces, struct key key)
{
	struct words words = split(key.kind == KEY_STRING ? key.text : STR(""));

	if (!words.count || words.has_more) {
		VEC_ADD(arena, pieces->list, key_words_hash(key));
		return !words.has_more;
	}
	for (size_t first = 0; first < words.count; first++) {
		uint64_t hash = 0;

		for (size_t i = first; i < words.count; i++) {
			hash = hash_mix(hash, words.hashes[i]);
			VEC_ADD(arena, pieces->list, hash);
		}
	}
	return true;
}

static bool has_word(const struct words *words, uint64_t word)
{
	for (size_t i = 0; i < words->count; i++)
		if (words->hashes[i] == word)
			return true;
	return false;
}

bool shares_word_with_only(struct str name, struct str one, struct str other)
{
	struct words own = split(name), in = split(one), out = split(other);

	for (size_t i = 0; i < own.count; i++)
		if (has_word(&in, own.hashes[i]) &&
		    !has_word(&out, own.hashes[i]))
			return true;
	return false;
}

bool differ_only_in_digits(struct str a, struct str b)
{
	for (;; a = str_skip(a, 1), b = str_skip(b, 1)) {
		while (a.len && is_digit(*a.ptr))
			a = str_skip(a, 1);
		while (b.len && is_digit(*b.ptr))
			b = str_skip(b, 1);
		if (!a.len || !b.len || *a.ptr != *b.ptr)
			return !a.len && !b.len;
	}
}

bool is_piece(struct str piece, struct str text)
{
	struct words small = split(piece), large = split(text);

	for (size_t at = 0;
	     small.count && !small.has_more && at + small.count <= large.count;
	     at++)
		if (!memcmp(small.hashes, large.hashes + at,
			    small.count * sizeof(*small.hashes)))
			return true;
	return false;
}
