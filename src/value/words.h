#ifndef TF_VALUE_WORDS_H
#define TF_VALUE_WORDS_H

#include "addr/addr.h"
#include "base/vec.h"

/*
 * Keys and names as runs of words, whatever their case and punctuation: "eu" and
 * "eu_web" are pieces of "EU-web/1". An index is one word.
 */

struct hashes {
	VEC(uint64_t) list;
};

/* The same for texts with the same words, or without words and equal. */
uint64_t words_hash(struct str text);
uint64_t key_words_hash(struct key key);

/* The words_hash() of its last word, if it has several; else 0. */
uint64_t suffix_hash(struct str text);

/* The same for addresses with the same words in their names and keys, in any order. */
uint64_t addr_words_hash(struct arena *scratch, const struct addr *addr);

/* Add the hash of each piece. False, with only the whole added, if too many. */
bool add_pieces(struct arena *arena, struct hashes *pieces, struct key key);

/* Whether each word of `from` starts one of `to`, in order: db_key, dbadmin_ssh_key. */
bool words_grow(struct str from, struct str to);

/* What is left of `name` once its first words have started all of `stem`: the "_a" of db_a for dbs. */
struct str words_after(struct str name, struct str stem);

/* Whether some word of `name` is in `one`, and not in `other`. */
bool shares_word_with_only(struct str name, struct str one, struct str other);

/* Whether they would be equal without their digits. */
bool differ_only_in_digits(struct str a, struct str b);

/* Whether `piece` has words, and they stand side by side in `text`. */
bool is_piece(struct str piece, struct str text);

#endif
