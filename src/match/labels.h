#ifndef TF_MATCH_LABELS_H
#define TF_MATCH_LABELS_H

#include "match/model.h"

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
