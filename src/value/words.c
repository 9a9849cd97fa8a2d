/* Splits keys and names into words, and hashes those. */

#include "value/words.h"

#include <stdio.h>

/*
 * A text with more words is cut into no pieces, and only its start is searched.
 */
#define MAX_WORDS 24

/* The limit of add_name_words(), whose callers compare each word with each. */
#define MAX_NAME_WORDS 64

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
	     *rest = str_skip(*rest, 1)) {
		unsigned char c = (unsigned char)*rest->ptr;

		hash = (hash ^ (is_letter(c) ? c | 0x20U : c)) * 0x100000001b3U;
	}
	return hash;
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

bool add_pieces(struct arena *arena, struct hashes *pieces, struct key key)
{
	struct words words = split(key.kind == KEY_STRING ? key.text : STR(""));

	if (!words.count || words.has_more) {
		VEC_ADD(arena, *pieces, key_words_hash(key));
		return !words.has_more;
	}
	for (size_t first = 0; first < words.count; first++) {
		uint64_t hash = 0;

		for (size_t i = first; i < words.count; i++) {
			hash = hash_mix(hash, words.hashes[i]);
			VEC_ADD(arena, *pieces, hash);
		}
	}
	return true;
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

bool hashes_contain(const struct hashes *hashes, uint64_t hash)
{
	VEC_EACH (uint64_t known, *hashes)
		if (known == hash)
			return true;
	return false;
}

/*
 * The length of the first word. A capital may start the next, as in cacheAuth.
 */
static size_t word_length(struct str text)
{
	size_t length = 0;

	while (length < text.len && is_word_byte(text.ptr[length]) &&
	       !(length && text.ptr[length - 1] >= 'a' &&
		 text.ptr[length] >= 'A' && text.ptr[length] <= 'Z'))
		length++;
	return length;
}

void add_name_words(struct arena *arena, struct hashes *words, struct str text)
{
	while (text.len && words->count < MAX_NAME_WORDS) {
		struct str word = { text.ptr, word_length(text) };

		text = str_skip(text, word.len ? word.len : 1);
		if (!word.len || str_is(word, "this") || str_is(word, "main"))
			continue;
		word.len -= word.len > 2 && str_ends(word, STR("s"));
		VEC_ADD(arena, *words, words_hash(word));
	}
}
