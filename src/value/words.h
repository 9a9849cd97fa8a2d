#ifndef TF_VALUE_WORDS_H
#define TF_VALUE_WORDS_H

#include "addr/addr.h"
#include "base/vec.h"

/*
 * Compares keys and names by their words, whatever their case and punctuation.
 * A "piece" of a text is a run of its words: "eu" and "eu_web" are pieces of
 * "EU-web/1". An index counts as one word.
 */

VEC_TYPE(hashes, uint64_t);

bool hashes_contain(const struct hashes *hashes, uint64_t hash);

/*
 * A hash that is equal for texts with the same words, such as "EU-web" and
 * "eu_web". A text without any word is hashed as it stands.
 */
uint64_t words_hash(struct str text);
uint64_t key_words_hash(struct key key);

/*
 * Add the hash of each word of a name, in camel case too. A plural counts as
 * its singular, and "this" and "main" are left out.
 */
void add_name_words(struct arena *arena, struct hashes *words, struct str text);

/*
 * Add the words_hash() of each piece of a key. If the key has too many words,
 * add only the hash of the entire key, and return false.
 */
bool add_pieces(struct arena *arena, struct hashes *pieces, struct key key);

/* Whether `piece` has words, and they stand side by side in `text`. */
bool is_piece(struct str piece, struct str text);

#endif
