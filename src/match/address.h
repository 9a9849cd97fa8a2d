/*
 * What the addresses of an old object and a new one have in common. The words
 * of an address are those of its names and keys, in any case and order:
 * cacheAuth, cache_auth and caches["auth"] have the same. "this" and "main" do
 * not count as words.
 */
#ifndef TF_MATCH_ADDRESS_H
#define TF_MATCH_ADDRESS_H

#include "match/model.h"
#include "value/words.h"

/* Whether the new address has every word of the old one. */
bool keeps_words(struct matcher *m, const struct node *before,
		 const struct node *after);

/*
 * Whether the two resource names, without modules and keys, have exactly the
 * same words.
 */
bool keeps_name(struct matcher *m, const struct node *before,
		const struct node *after);

/* Whether both have the same indexes, not counting a lone [0]. */
bool keeps_indexes(const struct node *before, const struct node *after);

/*
 * Whether the new address has keys that are words, and they lack a word of the
 * old keys, as from ["blue"] to ["green"].
 */
bool changes_key(struct matcher *m, const struct node *before,
		 const struct node *after);

/*
 * Whether the new keys contain the old ones (["a"] to ["eu-a"]), or are pieces
 * of the old object's names or keys (["web"] for the name "prod-web").
 */
bool key_fits(const struct node *before, const struct node *after);

/* How many words of the old address the new one has. */
size_t shared_words(struct matcher *m, const struct node *before,
		    const struct node *after);

/* A hash for each word of the address, in the scratch arena. */
struct hashes address_words(struct matcher *m, const struct node *node);

#endif
