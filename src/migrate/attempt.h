#ifndef TF_MIGRATE_ATTEMPT_H
#define TF_MIGRATE_ATTEMPT_H

#include "migrate/migration.h"

/*
 * Some moves, a party's states with them made, and the plans of those. If the
 * party has several, `moves`, `state` and `plan` have them joined, as in
 * addr/parts.h, so that the search need not know.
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

/* Joined records as the user and the copies know them. */
struct changes records_apart(struct migration *m, struct arena *arena,
			     const struct party *party,
			     const struct changes *joined);

/*
 * From the first attempt: the transfers that an interrupted run has half made. The
 * object is in both states, and only the plan of the second keeps it as it is.
 */
struct changes find_half_made(struct migration *m, const struct party *party,
			      const struct attempt *first);

#endif
