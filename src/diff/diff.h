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
};

struct diff {
	VEC(struct delta) deltas; /* in the order of `state list` */
};

/* `values` keeps the old and new value of each difference. */
struct diff diff_make(struct arena *arena, const struct pairing *pairing,
		      bool values);

/*
 * Put one record in the place of those of a module or resource that moved
 * whole.
 */
void diff_collapse(struct arena *arena, const struct pairing *pairing,
		   struct diff *diff);

static inline bool is_pure_move(const struct delta *delta)
{
	return delta->from && delta->to && !delta->changed_count;
}

void diff_write_records(struct buf *out, const struct diff *diff);

#endif
