/* Compares the known values of an old object with those of a new one. */
#ifndef TF_MATCH_COMPARE_H
#define TF_MATCH_COMPARE_H

#include "match/model.h"

/* How the known values of an old object and a new one compare. */
struct likeness {
	enum {
		NAMES_UNKNOWN, /* they have no name at the same place */
		NAMES_EQUAL,
		/*
		 * The names differ; or a part of the id does, or where the
		 * object lives, such as its region.
		 */
		NAMES_DIFFER,
	} names;
	enum role named_by; /* the best kind of name that both have */
	bool shares_a_name; /* some name or name tag is equal */
	bool agrees;	    /* nothing differs that both have */
	/* Also, no value, prefix or map key is added or lost. */
	bool is_exact;
	/*
	 * How many places differ, counting those that only the new block sets.
	 */
	size_t differences;
};

/*
 * If `differing` is not NULL, the places that differ are added to it, in the
 * scratch arena.
 */
struct likeness compare(struct matcher *m, const struct node *before,
			const struct node *after, struct places *differing);

/*
 * Whether the two have the same name or name tag. An equal CIDR block alone is
 * not enough.
 */
static inline bool is_named(struct likeness likeness)
{
	return likeness.names == NAMES_EQUAL && likeness.shares_a_name;
}

/* How well a value that two objects share tells them from others. */
enum telling {
	TELLS_NOTHING, /* a setting, or text that all have */
	TELLS_BY_PORT, /* which may be handed out by position */
	TELLS_BY_TEXT,
	TELLS_BY_LOCATOR, /* a path, an address, the end of an id */
};

/* Of the values that are equal in the two, the most that any one tells. */
enum telling equal_values_tell(struct matcher *m, const struct node *before,
			       const struct node *after);

/*
 * Whether the two differ at a place that also varies among the instances of
 * either block. A new AMI for all instances is no such difference.
 */
bool differs_per_instance(struct matcher *m, const struct node *before,
			  const struct node *after);

/*
 * Whether the object is a value that its provider makes up, such as a password
 * or a key.
 */
bool is_generated(const struct node *before, const struct node *after,
		  struct likeness values);

#endif
