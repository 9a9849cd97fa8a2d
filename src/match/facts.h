/*
 * Reads an object's attributes into a sorted list of facts (see model.h), and
 * finds the facts at a place. A list gives several facts at one place: a "run".
 */
#ifndef TF_MATCH_FACTS_H
#define TF_MATCH_FACTS_H

#include "match/model.h"
#include "value/walk.h"

/*
 * A string of an old object, which may be or contain an identifier; or a
 * number, which may be another object's id.
 */
struct text {
	struct place *place;
	struct str text;
	bool is_number;
};

/* A shorter number comes up by chance. */
#define SHORTEST_NUMERIC_ID 4

VEC_TYPE(texts, struct text);

/*
 * Fill in an object's facts, unknowns and map keys. Read all new objects first:
 * an old one keeps facts only at places where some new one has any. Returns an
 * old one's strings, in `arena`.
 */
struct texts facts_read(struct matcher *m, struct node *node,
			struct arena *arena);

/*
 * The object's values in the matcher's scratch arena. None may be shown yet,
 * since secrets_clear() has not run on them.
 */
struct json *values_of(struct matcher *m, const struct node *node);

/* Set VALUE_UNKNOWN on those of a new object's values that are unknown. */
void flag_unknown(struct matcher *m, const struct node *after,
		  struct json *values);

/* An old object's name may also be whatever its id ends in. */
static inline enum role fact_role(const struct fact *fact)
{
	return fact->ends_id ? ROLE_NAME : fact->place->role;
}

/* In places.c. */

/*
 * The place of the value that `trail` leads to in an object of `type`. `up` is
 * the place of the value's container.
 */
struct place *place_of(struct matcher *m, struct type *type,
		       const struct place *up, const struct trail *trail);

/*
 * Step to the node's next run, or from a zeroed `run` to its first. False if
 * there is none.
 */
bool next_run(const struct node *node, struct facts *run);

/*
 * The node's facts at `place`, and its `holds` there. If there are none,
 * `items` is NULL.
 */
struct facts run_at(const struct node *node, const struct place *place);
struct links holds_at(const struct node *node, const struct place *place);

/* Sort the list, and drop repeats. */
void places_settle(struct places *places);

bool places_contain(const struct places *places, const struct place *place);

/*
 * Whether the value at `place` of a new object is known only after the apply.
 */
bool is_unknown_at(const struct node *node, const struct place *place);

#endif
