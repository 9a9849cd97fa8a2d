#ifndef TF_RECORD_READ_H
#define TF_RECORD_READ_H

#include "addr/addr.h"
#include "base/error.h"
#include "base/vec.h"

/*
 * Reads the JSON records that say what moves where, such as:
 *
 *   {"action":"move","from":"aws_instance.a[0]","to":"aws_instance.b"}
 *
 * tfrekey(5) describes their fields.
 */

/*
 * One record. An address record of tfaddr-parse whose parts the user has edited
 * is read as a move from its "address" to those parts.
 */
struct change {
	struct str action;
	const struct addr *from, *to; /* a move has both */
	/* The address of `from` after the existing moved blocks; or NULL. */
	const struct addr *planned;
	/*
	 * With several states: the name of the object's state and, for a
	 * transfer, the name of the destination.
	 */
	struct str state, to_state;
	/* For a transfer: the object's id, as raw JSON. */
	struct str id;
	/* The evidence for the move, as raw JSON, for showing. */
	struct str changed, why, like, doubt, candidates;
	/*
	 * A module instance around `from` that is renamed as a whole; or NULL.
	 */
	const struct addr *with_module;
	/* The matcher has a doubt about this move. */
	bool is_assumed;
	/* Nobody accepted the move, so it is to be written as a comment. */
	bool is_withheld;
	/* The configuration still has the block that `from` names. */
	bool is_still_declared;
};

struct changes {
	VEC(struct change);
	/* An action that was not recognised; absent if all were. */
	struct str unknown_action;
};

/* A move with no other member set. It stores the addresses as addr_new() does. */
static inline struct change move_new(struct arena *arena, struct addr from,
				     struct addr to)
{
	return (struct change){ STR("move"), addr_new(arena, from),
				.to = addr_new(arena, to) };
}

static inline bool is_move(const struct change *change)
{
	return str_is(change->action, "move");
}

/* A forget has `from`, and no `to`. */
static inline bool is_forget(const struct change *change)
{
	return str_is(change->action, "forget");
}

static inline bool is_move_or_forget(const struct change *change)
{
	return is_move(change) || is_forget(change);
}

/* A transfer has `from`, `to`, `state` and `to_state`. */
static inline bool is_transfer(const struct change *change)
{
	return str_is(change->action, "transfer");
}

/* The `from` of a new moved block, which starts where the existing ones end. */
static inline const struct addr *block_source(const struct change *change)
{
	return change->planned ? change->planned : change->from;
}

#define WHY_PARKED STR("\"parked\"")

/*
 * Whether the move only "parks" an object that is to be destroyed: it goes to a
 * spare index, so that another object can have its address.
 */
static inline bool is_parking(const struct change *change)
{
	return str_equal(change->why, WHY_PARKED);
}

/*
 * Read records: JSON Lines, pretty-printed, or in an array. Address records
 * that nobody edited are left out. The result points into `text`.
 */
int changes_read(struct arena *arena, struct str text, struct changes *changes,
		 struct error *err);

/*
 * Call this when nothing moves. It fails if a record had an unknown action,
 * which may be a misspelt "move".
 */
int changes_refuse_unknown(const struct changes *changes, struct error *err);

#endif
