#ifndef TF_RECORD_SEVERAL_H
#define TF_RECORD_SEVERAL_H

#include "record/read.h"

/* Records that are about several states, which they know by name. */

VEC_TYPE(state_names, struct str);

/* The position of `name`; the count if it is not there. */
size_t state_names_find(const struct state_names *names, struct str name);

/* Where among the names a record's object is, and will be. */
struct state_positions {
	size_t from, to;
	bool is_known;
	struct str unknown; /* if it is not: the name that is missing */
};

struct state_positions change_positions(const struct change *change,
					const struct state_names *names);

/* Whether a record is of that state, leaves it or comes to it, or names none. */
bool change_concerns(const struct change *change, struct str name);

/* The side of a transfer that the objects come to; it has only `to`. */
static inline bool is_arrival(const struct change *change)
{
	return str_is(change->action, "import") && change->to_state.ptr;
}

/* The records as one state sees them: a transfer is a forget there, or an arrival. */
struct changes changes_of_state(struct arena *arena,
				const struct changes *changes, struct str name);

/* Two states whose objects the records would move; both absent if there is at most one. */
struct two_states {
	struct str first, second;
};

struct two_states changes_span(const struct changes *changes,
			       bool with_transfers);

/*
 * Records with the addresses of addr/parts.h, where a transfer is a move, and
 * the reverse. The first fails on a state that is not among the names.
 */
int changes_into_parts(struct arena *arena, struct changes *changes,
		       const struct state_names *names, struct error *err);
struct changes changes_out_of_parts(struct arena *arena,
				    const struct changes *changes,
				    const struct state_names *names);

#endif
