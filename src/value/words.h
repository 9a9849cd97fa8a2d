#ifndef TF_VALUE_WORDS_H
#define TF_VALUE_WORDS_H

#include "addr/addr.h"
#include "base/vec.h"

/*
 * Keys and names as runs of words, whatever their case and punctuation: "eu" and
 * "eu_web" are pieces of "EU-web/1". An index is one word.
 */

VEC_TYPE(hashes, uint64_t);

bool hashes_contain(const struct hashes *hashes, uint64_t hash);

/* The same for texts with the same words, or without words and equal. */
uint64_t words_hash(struct str text);
uint64_t key_words_hash(struct key key);

/* Add the hash of each word of a name, in camel case too; a plural counts as its singular, and "this" and "main" not at all. */
void add_name_words(struct arena *arena, struct hashes *words, struct str text);

/* Add the hash of each piece. False, with only the whole added, if too many. */
bool add_pieces(struct arena *arena, struct hashes *pieces, struct key key);

/* Whether `piece` has words, and they stand side by side in `text`. */
bool is_piece(struct str piece, struct str text);

#endif
