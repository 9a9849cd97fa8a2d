#ifndef TF_MATCH_WORDS_H
#define TF_MATCH_WORDS_H

#include "match/model.h"

/* Finding new objects by their keys. */

/* Index the free new objects; do this once, when most are still free. */
void words_index(struct matcher *m);

/*
 * Add to `found`, in the scratch arena, the free objects under `scope` of the
 * type of `old` whose word is `word` or, if `partly`, whose keys share a piece
 * with it. Those met since `m->visit` last rose are left out.
 */
void words_find(struct matcher *m, const struct node *scope,
		const struct node *old, struct str word, bool partly,
		struct nodes *found);

/* Whether `part` is `whole`, or stands in it between separators. */
bool has_piece(struct str whole, struct str part);

/* Whether the key of `node`, or of a module around it, has that piece. */
bool keys_mention(const struct node *node, struct str part);

#endif
