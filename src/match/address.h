#ifndef TF_MATCH_ADDRESS_H
#define TF_MATCH_ADDRESS_H

#include "match/model.h"
#include "value/words.h"

/*
 * What the addresses of an old object and a new one have in common. The words of an
 * address are those of its names and keys, in any case and order: cacheAuth,
 * cache_auth and caches["auth"] have the same. "this" and "main" are no words.
 */

/* Whether the new address has every word of the old one. */
bool keeps_words(struct matcher *m, const struct node *before,
		 const struct node *after);

/* Whether its name has, without its modules and keys. */
bool keeps_name(struct matcher *m, const struct node *before,
		const struct node *after);

/* Whether both have the same indexes, not counting a lone [0]. */
bool keeps_indexes(const struct node *before, const struct node *after);

/* Whether both have keys that are words, and one of the old words is in no new key. */
bool changes_key(struct matcher *m, const struct node *before,
		 const struct node *after);

/* Whether the new keys hold the old ones, or are pieces of the old object's names. */
bool key_fits(const struct node *before, const struct node *after);

/* How many words of the old address the new one has. */
size_t shared_words(struct matcher *m, const struct node *before,
		    const struct node *after);

/* Add a hash for each word of the address, in the scratch arena. */
struct hashes address_words(struct matcher *m, const struct node *node);

#endif
