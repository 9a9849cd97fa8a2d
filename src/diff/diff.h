#ifndef TF_DIFF_H
#define TF_DIFF_H

#include "diff/content.h"
#include "diff/pairing.h"

/* Turns a pairing into a list of what moved, changed, came or went. */

/*
 * What became of one instance, or of the state itself: one record of the
 * output.
 */
struct delta {
	/*
	 * `from` is NULL for an added instance, `to` for a removed one, and
	 * both for the state itself.
	 */
	const struct instance *from, *to;
	struct addr from_addr, to_addr;
	const struct difference *changed;
	size_t changed_count;
	/* One of the changes is the provider, as --replace-provider asked. */
	bool is_substituted;
	/* The addresses are those of an entire resource or module. */
	bool is_collapsed;
};

struct diff {
	VEC(struct delta) deltas; /* in the order of `state list` */
};

struct diff_options {
	struct known_secrets *secrets;
	const struct substitutions *substitutions; /* or NULL */
	bool values; /* keep the old and new value of each difference */
	/* Give an instance a delta even if it keeps its address. */
	bool is_transfer;
	/* Leave out the delta of the state itself. */
	bool only_objects;
};

struct diff diff_make(struct arena *arena, const struct pairing *pairing,
		      const struct diff_options *options);

/*
 * For --collapse: where an entire module or resource moved unchanged, replace
 * the deltas of its instances by one.
 */
void diff_collapse(struct arena *arena, const struct state *before,
		   const struct state *after, struct diff *diff);

/*
 * Whether nothing changed but the address, and perhaps the provider as asked.
 */
static inline bool is_pure_move(const struct delta *delta)
{
	return delta->from && delta->to &&
	       delta->changed_count == delta->is_substituted;
}

#endif
