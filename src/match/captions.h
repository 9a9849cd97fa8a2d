#ifndef TF_MATCH_CAPTIONS_H
#define TF_MATCH_CAPTIONS_H

#include "match/facts.h"

/* Give an object its `caption`: the text beside its handle where a user has it. */

/* The objects whose handles one text holds, in its order. */
struct listed {
	VEC(struct listed_item {
		struct node *node;
		struct str handle;
	}) list;
};

/*
 * Caption each with its line; where a line has several, with what stands before it;
 * and where all the lines are alike, with those above.
 */
void note_captions(struct matcher *m, struct str text,
		   const struct listed *listed);

/* Caption what the text at `at` holds with the fields beside it in an item of a list. */
void note_item_caption(struct matcher *m, const struct texts *texts, size_t at,
		       struct node *held);

#endif
