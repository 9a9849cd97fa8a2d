#ifndef TF_MATCH_COMPARE_H
#define TF_MATCH_COMPARE_H

#include "match/model.h"

/* How the known values of an old object and a new one compare. */
struct likeness {
	enum {
		NAMES_UNKNOWN, /* they have no name at the same place */
		NAMES_EQUAL,
		NAMES_DIFFER, /* or a part of the id does, or where it lives, such as its region */
	} names;
	enum role named_by; /* the best kind of name that both have */
	bool shares_a_name; /* some name or name tag is equal */
	bool agrees;	    /* nothing differs that both have */
	bool is_exact; /* nor is a value, a prefix or a key of a map added or lost */
	size_t differences; /* places, with those that only the new one has set */
};

/* If `differing` is not NULL, the places are added to it, in the scratch arena. */
struct likeness compare(struct matcher *m, const struct node *before,
			const struct node *after, struct places *differing);

/* Whether both have one name, which is more than a range of addresses. */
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

/* The most that any one of their equal values tells. */
enum telling equal_values_tell(struct matcher *m, const struct node *before,
			       const struct node *after);

/* Whether a value of this kind could tell anything. */
static inline bool may_tell(const struct fact *fact)
{
	return fact->kind < FACT_SWITCH && fact->place->role != ROLE_SETTING;
}

/* Whether they differ in a value in which the members of either's block differ too. */
bool differs_in_its_own(struct matcher *m, const struct node *before,
			const struct node *after);

/* Whether the object is a value that its provider makes up, such as a password or a key. */
bool is_generated(const struct node *before, const struct node *after,
		  struct likeness values);

#endif
