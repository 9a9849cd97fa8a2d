#ifndef TF_RECORD_SEVERAL_H
#define TF_RECORD_SEVERAL_H

#include "record/read.h"

/*
 * Records about several states. Such records name their state in "state" or,
 * for a transfer, in "from_state" and "to_state".
 */

VEC_TYPE(state_names, struct str);

/* The index of `name`, or names->count if it is not there. */
size_t state_names_find(const struct state_names *names, struct str name);

/* The indexes, among the names, of a record's source and destination states. */
struct state_positions {
	size_t from, to;
	/* Both were found. */
	bool is_known;
	/* Otherwise, a name that was not found. */
	struct str unknown;
};

struct state_positions change_positions(const struct change *change,
					const struct state_names *names);

/* Whether a record's source or destination is `name`, or it names no state. */
bool change_concerns(const struct change *change, struct str name);

/* Whether this is a transfer as its destination sees it, with only `to`. */
static inline bool is_arrival(const struct change *change)
{
	return str_is(change->action, "import") && change->to_state.ptr;
}

/*
 * The records that concern the state `name`. A transfer becomes a forget in its
 * source, and an arrival in its destination.
 */
struct changes changes_of_state(struct arena *arena,
				const struct changes *changes, struct str name);

struct two_states {
	struct str first, second;
};

/*
 * Two different states in which the records move or forget objects; both absent
 * if there is at most one. Transfers count only `with_transfers`.
 */
struct two_states changes_two_states(const struct changes *changes,
				     bool with_transfers);

/*
 * Give the records the addresses of a joined state (addr/parts.h), in which a
 * transfer is a plain move. Fails on a state that is not among `names`.
 */
int changes_into_parts(struct arena *arena, struct changes *changes,
		       const struct state_names *names, struct error *err);
/* The reverse: a move from one part to another becomes a transfer. */
struct changes changes_out_of_parts(struct arena *arena,
				    const struct changes *changes,
				    const struct state_names *names);

#endif
