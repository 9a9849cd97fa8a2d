#ifndef TF_MATCH_LABELS_H
#define TF_MATCH_LABELS_H

#include "match/facts.h"

/*
 * A label is a word that tells an object from its siblings: "a" in disk["a"],
 * disk_a, module.app["a"].disk and module.app_a.disk. An old object also has
 * captions: the words under which its users have it, as in a = disk[0].id.
 */

/* A year is a label too, though any key of digits may be a position. */
static inline bool is_label(struct key key)
{
	return is_chosen_key(key) ||
	       (key.kind == KEY_STRING && key.text.len > 3);
}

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

/* Whether its address has the label with that words_hash(). */
bool has_label(struct matcher *m, const struct node *node, uint64_t label);

/*
 * The siblings of either object that have a label of the other, which it lacks
 * itself. Only those whose address is new or given up count. They are in the
 * scratch arena.
 */
struct nodes labelled_apart(struct matcher *m, const struct node *before,
			    const struct node *after);

/*
 * Likewise, the siblings of `after` that are labelled as `before` is captioned,
 * and those of `before` that are captioned as `after` is labelled.
 */
struct nodes captioned_apart(struct matcher *m, const struct node *before,
			     const struct node *after);

/*
 * Whether an object without an index goes to a key that is not its label, while
 * other keys of that list are the labels of its siblings.
 */
bool alone_changes_label(struct matcher *m, const struct node *before,
			 const struct node *after);

/* The same, where its users have it and its siblings under captions. */
bool alone_changes_caption(struct matcher *m, const struct node *before,
			   const struct node *after);

/* Whether the key of `member` has a word that `lone` lacks, and a sibling's key too. */
bool key_has_its_own_word(struct matcher *m, const struct node *member,
			  const struct node *lone);

/*
 * Whether its block has a copy in a module of another name, and the new address
 * lacks the words by which its own module differs from that one.
 */
bool drops_module_label(struct matcher *m, const struct node *before,
			const struct node *after);

/* Whether an output says, under `key`, that `after` is to get a value that `before` has. */
bool output_gives_it_anew(struct matcher *m, const struct node *before,
			  const struct node *after, struct key key);

#endif
