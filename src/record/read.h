#ifndef TF_RECORD_READ_H
#define TF_RECORD_READ_H

#include "addr/addr.h"
#include "base/error.h"
#include "base/vec.h"

/* A change record, or an edited address record, which is always a move. */
struct change {
	struct str action;
	const struct addr *from, *to; /* a move has both */
	const struct addr *planned;   /* where moved blocks take `from` */
	/* Among several states: whose record it is, and where a transfer leads. */
	struct str state, to_state;
	struct str id; /* of a transfer, raw */
	struct str changed, why, like, doubt,
		candidates; /* raw JSON, for showing */
	/* A module instance around `from` that moves whole with it; or NULL. */
	const struct addr *with_module;
	bool is_assumed;
	bool is_withheld;	/* it is to be written as a comment */
	bool is_still_declared; /* the configuration has a block named as `from` */
};

struct changes {
	VEC(struct change);
	struct str unknown_action; /* one of them, if there are any */
};

static inline bool is_move(const struct change *change)
{
	return str_is(change->action, "move");
}

/* It has a `from`, and no `to`. */
static inline bool is_forget(const struct change *change)
{
	return str_is(change->action, "forget");
}

static inline bool is_move_or_forget(const struct change *change)
{
	return is_move(change) || is_forget(change);
}

/* It has both ends, and both states. */
static inline bool is_transfer(const struct change *change)
{
	return str_is(change->action, "transfer");
}

#define WHY_PARKED STR("\"parked\"")

/* Whether it only takes a doomed object out of another's way. */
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

/* For when nothing moves: fail if an unknown action may be the reason. */
int changes_refuse_unknown(const struct changes *changes, struct error *err);

#endif
