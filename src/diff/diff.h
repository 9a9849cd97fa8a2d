#ifndef TF_DIFF_H
#define TF_DIFF_H

#include "diff/content.h"
#include "diff/pairing.h"

/* What became of one instance, or of the state as a whole. */
struct delta {
	/* both NULL for the state as a whole */
	const struct instance *from, *to;
	struct addr from_addr, to_addr;
	const struct difference *changed;
	size_t changed_count;
	bool is_substituted; /* one of the changes is the provider, as was asked */
	bool is_collapsed; /* the addresses are of more than these instances */
};

struct diff {
	VEC(struct delta) deltas; /* in the order of `state list` */
};

struct diff_options {
	struct known_secrets *secrets;
	const struct substitutions *substitutions; /* or NULL */
	bool values;	  /* keep the old and new value of each difference */
	bool is_transfer; /* an instance gets a delta even if it keeps its address */
	bool only_objects; /* leave out the delta of the state as a whole */
};

struct diff diff_make(struct arena *arena, const struct pairing *pairing,
		      const struct diff_options *options);

/* Put one delta in the place of those of a module or resource that moved whole. */
void diff_collapse(struct arena *arena, const struct state *before,
		   const struct state *after, struct diff *diff);

static inline bool is_pure_move(const struct delta *delta)
{
	return delta->from && delta->to &&
	       delta->changed_count == delta->is_substituted;
}

#endif
