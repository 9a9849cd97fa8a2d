#ifndef TF_MIGRATE_H
#define TF_MIGRATE_H

#include "base/shell.h"
#include "check/allow.h"
#include "move/set.h"
#include "record/several.h"
#include "terraform/runner.h"

/* A directory whose state takes part. */
struct state_place {
	const char *home;      /* NULL for the current one */
	const char *workspace; /* that was named with it; or NULL */
};

/* What tfstate-migrate is asked to do. */
struct migrate_options {
	struct strings workspaces; /* none for the one that is selected */
	/* The current directory, and then each that --into names. */
	VEC(struct state_place) places;
	struct strings plan_arguments;
	struct allowances allowances;
	const char *records_path;
	bool push, show_plan;
	bool plans; /* otherwise it stops at the records, and cannot push */

	/*
	 * The moves come from rules, from records that name their states, or
	 * from matching. For rules, `relocate` applies them to one state. With
	 * --into, `has_arrived` says whether an earlier run has moved their
	 * objects already.
	 */
	int (*relocate)(void *context, struct moves *moves,
			struct relocation *relocation);
	bool (*has_arrived)(void *context, const struct state *source,
			    const struct state *destination);
	const struct changes *records;
	bool matches;
	/*
	 * If set, it is asked about each assumed move, and returns the targets
	 * of the moves that the user accepts. The other assumed moves are
	 * dropped.
	 */
	struct map (*ask)(void *context, const struct changes *moves);

	struct watchlist watchlist; /* what the rules will read */
	const struct substitutions *substitutions;
	bool may_retype;

	void *context;
};

/*
 * Pull, move, rehearse and, if asked, push. No state is pushed before all have
 * passed. On failure, `*standing` is a line for the user that says which states
 * were pushed. A signal is a failure too, and its errors should not be shown:
 * ask signal_caught() first. Call this once.
 */
int migrate(struct runner *runner, const struct migrate_options *options,
	    const char **standing, struct error *err);

#endif
