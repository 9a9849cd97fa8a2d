#ifndef TF_KEYS_TABLE_H
#define TF_KEYS_TABLE_H

#include "base/vec.h"
#include "state/subject.h"

/* One attribute that every subject has as a scalar, and is secret in none. */
struct column {
	struct str path; /* valid for --by and --via */
	VEC(struct str) values;
	size_t distinct;
	unsigned rank;
};

/* Ranks below these are names, and then other values that a person chose. */
enum {
	RANK_CHOSEN = 10,
	RANK_GENERATED = 30
};

struct table {
	VEC(struct column *) columns; /* the best for a key first */
};

/* Tabulate the subjects in `arena`, leaving out secrets and their copies. */
struct table table_make(struct arena *arena, const struct subject *subjects,
			size_t count, const struct secrets *secrets);

#endif
