#ifndef TF_BASE_LEXICON_H
#define TF_BASE_LEXICON_H

#include "base/map.h"

/* Finds any of many strings inside a text, such as an id inside an ARN. */

/* Searches ignore shorter entries, which would match by chance. */
#define LEXICON_SHORTEST 6

/*
 * A map from texts to pointers that can also find its entries inside a longer
 * text, in time that grows with that text alone. Start with `{ .arena = a }`.
 */
struct lexicon {
	struct arena *arena;
	struct map by_start;
	/* The length of the shortest entry that searches see; 0 if none. */
	size_t shortest;
	uint64_t starts[64]; /* a bit for the hash of each entry's start */
};

static inline bool lexicon_is_empty(const struct lexicon *lexicon)
{
	return !lexicon->by_start.count;
}

/*
 * As map_at() and map_get(), but the pointer from lexicon_at() is valid only
 * until the next entry is added.
 */
void **lexicon_at(struct lexicon *lexicon, struct str text);
void *lexicon_get(const struct lexicon *lexicon, struct str text);

/* Start with the first four members set, and the rest zeroed. */
struct lexicon_search {
	const struct lexicon *lexicon;
	struct str text;
	/*
	 * If NULL, a match may be anywhere. Otherwise it may not start or end
	 * inside a word, which is made of letters, digits and these bytes.
	 */
	const char *joiners;
	/* Ignore an entry that equals the whole text. */
	bool only_parts;
	size_t position, work;
	/*
	 * Set if the search stopped early, because the text is so repetitive
	 * that it would be slow.
	 */
	bool gave_up;
};

/*
 * The value of the next entry that occurs in the text; NULL at the end. Of
 * entries that start at one place, the longest wins. Matches do not overlap.
 */
void *lexicon_next(struct lexicon_search *search);

#endif
