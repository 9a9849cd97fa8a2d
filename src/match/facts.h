#ifndef TF_MATCH_FACTS_H
#define TF_MATCH_FACTS_H

#include "match/model.h"

/*
 * A fact is the hash of one value and its path, without the indexes in that
 * path. A new object agrees with an old one if all its facts are the old one's,
 * so nulls, unknowns and the order of sets make no difference.
 */

struct hashes {
	VEC(uint64_t) list;
};

struct name_fact {
	uint64_t fact, path;
	unsigned rank;
};

struct facts {
	struct hashes values; /* sorted */
	struct name_fact names[4];
	size_t name_count;
	bool has_text;
	struct hashes ids, texts; /* old objects: what it goes by, and holds */
};

bool hashes_contain(const struct hashes *sorted, uint64_t hash);

/*
 * Read an object's facts into the matcher's scratch arena. Read all new objects
 * first: an old one keeps only facts at paths that some new one has.
 */
void facts_read(struct matcher *m, const struct node *object, enum side side,
		struct facts *facts);

struct paths {
	VEC(struct str) list;
};

/* Where a new object has facts that are not among `old`. No path is secret. */
struct paths facts_missing(struct matcher *m, const struct node *object,
			   const struct hashes *old);

#endif
