#ifndef TF_KEYS_TABLE_H
#define TF_KEYS_TABLE_H

#include "base/vec.h"
#include "state/subject.h"

/* The attributes of some subjects as a table, with a row for each subject. */

/* An attribute that every subject has as a scalar, and that is never secret. */
struct column {
	struct str path; /* valid for --by and --via */
	/* One for each row. */
	VEC(struct str) values;
	/* How many different values there are. */
	size_t distinct;
	/* How good a key it makes; the lowest is the best. */
	unsigned rank;
};

/*
 * Ranks below RANK_CHOSEN are names. Then come other values that a person
 * chose, and from RANK_GENERATED on, ids and the like.
 */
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
