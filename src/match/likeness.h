#ifndef TF_MATCH_LIKENESS_H
#define TF_MATCH_LIKENESS_H

#include "match/model.h"
#include "match/places.h"

/* How the facts of an old object and a new one compare. */
struct likeness {
	enum {
		NAMES_UNKNOWN, /* they have no name at the same place */
		NAMES_EQUAL,
		NAMES_DIFFER,
	} names;
	enum role
		named_by; /* the best at which both have one; else ROLE_LOCATOR */
	bool name_case_differs;
	bool id_differs;   /* a value that the old id is made of */
	bool home_differs; /* its region, say, or the zone that it is in */
	bool keys_differ;  /* each has a key in some map that the other lacks */
	bool text_differs; /* something more than a setting or a tag */
	bool identity_differs; /* the same, with tags */
	bool telling_differs; /* that, or a setting in which siblings differ too */
	bool label_differs, locator_differs;
	bool kind_differs;    /* an attribute called "type" */
	bool placing_differs; /* as telling_differs, without tags */
	bool sibling_value_differs; /* one, no tag, in which the old siblings differ */
	bool differs_alone; /* in a value in which the siblings of either side differ */
	bool own_text_differs; /* text that some sibling of the block keeps, and others have another */
	bool own_value_differs; /* that, or such a setting */
	bool setting_differs;
	bool shares_a_port;
	bool is_reordered; /* a list has the same values in another order */
	bool agrees;	   /* nothing differs that both have */
	size_t differences; /* places, with those that only the new one has set */
	enum {
		TELLS_NOTHING,
		TELLS_BY_TEXT,
		TELLS_BY_LOCATOR,
	} tells;	      /* the most that one equal value says */
	bool is_distinctive;  /* one of them tells it from its siblings */
	bool has_own_setting; /* an equal setting does that */
	size_t telling_count; /* how many say anything */
	size_t linked_count;  /* how many of those are links */
};

/* Objects with nothing in common agree too, but their maps then have other keys. */
static inline bool is_alike(struct likeness facts)
{
	return facts.agrees && !facts.keys_differ;
}

/* If `differing` is not NULL, the places are added to it, in the scratch arena. */
struct likeness compare_facts_of(struct matcher *m, const struct node *before,
				 const struct node *after,
				 struct places *differing);

/* The same. Facts never change, so it is the answer until `before` keeps another. */
struct likeness compare_and_keep(struct matcher *m, struct node *before,
				 const struct node *after);

/* Whether an equal value like this one could tell anything. */
bool may_tell(const struct fact *fact);

#endif
