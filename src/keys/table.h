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
	size_t rows;
};

/* Tabulate the subjects in `arena`, leaving out secrets and their copies. */
struct table table_make(struct arena *arena, const struct subject *subjects,
			size_t count, const struct secrets *secrets);

/* In offers.c. */

/* A suggestion for --by: one column or, if `second` is set, two. */
struct offer {
	const struct column *first, *second;
};

VEC_TYPE(offers, struct offer); /* the best first */

/* The columns, or pairs of them, that tell all the rows apart. */
struct offers offers_find(struct arena *arena, const struct table *table);

/* The template for --by, and the key that it gives the subject of one row. */
struct str offer_template(struct arena *arena, struct offer offer);
struct str offer_key(struct arena *arena, struct offer offer, size_t row);

/* In leads.c. */

/*
 * A suggestion for --like and --via. It names a possible leader: the attribute
 * `via` of each follower holds the id of a different instance of it, as
 * `instance` in aws_eip.web does for aws_instance.web.
 */
struct lead {
	/* The instance that the first follower links to. */
	struct subject leader;
	struct str via;
};

VEC_TYPE(leads, struct lead);

/*
 * Find the possible leaders, each once. The rows of `table` are `follower` and
 * the other instances of its resource or call.
 */
struct leads leads_find(struct arena *arena, const struct handles *ids,
			const struct table *table, struct subject follower);

#endif
