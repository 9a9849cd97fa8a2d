#ifndef TF_MIGRATE_ATTEMPT_H
#define TF_MIGRATE_ATTEMPT_H

#include "migrate/migration.h"

/*
 * Some moves, the party's states with those moves made, and the plans of those
 * states. If the party has several states, `moves`, `state` and `plan` hold
 * them joined into one, as addr/parts.h describes, so that the search works the
 * same for one state as for several.
 */
struct attempt {
	struct changes moves;
	struct state state;
	struct plan plan;
	bool has_refreshed;

	struct arena arena;
	struct rehearsal *rehearsals; /* one for each remote */
	size_t count;
};

/* NULL on failure. */
struct attempt *attempt_make(struct migration *m, const struct party *party,
			     struct changes moves, bool refresh);

/* This takes NULL. */
void attempt_release(struct attempt *attempt);

/*
 * Turn moves between joined states back into records that name their states. A
 * move from one state to another becomes a transfer.
 */
struct changes records_apart(struct migration *m, struct arena *arena,
			     const struct party *party,
			     const struct changes *joined);

/*
 * Find the transfers that an interrupted run has half made: the object is in
 * both states, and only the plan of the second state keeps it unchanged.
 * `first` is the attempt with no moves.
 */
struct changes find_half_made(struct migration *m, const struct party *party,
			      const struct attempt *first);

#endif
