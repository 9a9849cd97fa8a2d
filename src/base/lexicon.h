#ifndef TF_BASE_LEXICON_H
#define TF_BASE_LEXICON_H

#include "base/map.h"

/* A shorter entry turns up inside other text by chance, so it is not sought. */
#define LEXICON_SHORTEST 6

/*
 * A map from texts to pointers that can also find its entries inside a longer
 * text, in time that grows with that text alone. Start with `{ .arena = a }`.
 */
struct lexicon {
	struct arena *arena;
	struct map by_start;
	size_t shortest;     /* of the entries that are sought; 0 if none */
	uint64_t starts[64]; /* a bit for the hash of each entry's start */
};

static inline bool lexicon_is_empty(const struct lexicon *lexicon)
{
	return !lexicon->by_start.count;
}

/* As map_at() and map_get(), but the place lasts only until the next addition. */
void **lexicon_at(struct lexicon *lexicon, struct str text);
void *lexicon_get(const struct lexicon *lexicon, struct str text);

/* Start with the first four members set, and the rest zeroed. */
struct lexicon_search {
	const struct lexicon *lexicon;
	struct str text;
	/* NULL, or what else but letters and digits may not touch what is found. */
	const char *joiners;
	bool only_parts; /* it must be shorter than the text */
	size_t position, work;
	bool gave_up; /* the text repeats itself so that a search would be slow */
};

/* The value of the next entry in the text, the longest there; NULL at the end. */
void *lexicon_next(struct lexicon_search *search);

#endif
