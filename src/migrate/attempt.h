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
	/* The same remotes anew, each with its own copy and rehearsal. */
	struct party party;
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
struct changes find_half_made(struct migration *m, const struct attempt *first);

/*
 * In data_sources.c. A plan shows no move of a data source. Add a transfer for
 * each one in the state `name` whose module's own objects all go to one module
 * of one other state.
 */
void data_sources_follow(struct arena *arena, const struct state *state,
			 struct str name, struct changes *records);

/*
 * In batch.c. A batch is the moves that one plan suggests. Its moves start at
 * the addresses where earlier batches left the objects.
 */

/*
 * `made` followed by `batch`, as one move for each object from where it was at
 * first. An object that moves twice keeps its first record, with the second's
 * target and reason.
 */
struct changes batch_compose(struct arena *arena, const struct changes *made,
			     const struct changes *batch);

/*
 * The moves of `batch` whose targets are in `wanted`, without any whose target
 * would then still be occupied. A move that only parks an object is kept if a
 * kept move needs its address.
 */
struct changes batch_narrow(struct arena *arena, const struct changes *batch,
			    const struct map *wanted);

/*
 * The moves whose targets are free in `state`, or are freed by another of the
 * moves. If two moves have the same target, the result is empty.
 */
struct changes batch_fitting(struct arena *arena, const struct changes *moves,
			     const struct state *state);

#endif
