#ifndef TF_MIGRATE_H
#define TF_MIGRATE_H

#include "base/shell.h"
#include "check/allow.h"
#include "move/set.h"
#include "record/several.h"
#include "terraform/runner.h"

struct migrate_options {

	struct strings workspaces; /* none for the one that is selected */
	struct strings into;	   /* the directories that objects may go to */
	struct strings
		into_workspaces; /* for each of those, the one named with it or NULL */
	struct strings plan_arguments;
	struct allowances allowances;
	const char *records_path;
	bool push, show_plan;
	bool plans; /* otherwise it stops at the records, and cannot push */

	/*
	 * The moves come from one of three: rules, records that name their states, or
	 * matching. `relocate` claims and settles the rules in one state. With `into`,
	 * `has_arrived` says whether they have taken their objects there already.
	 */
	int (*relocate)(void *context, struct moves *moves,
			struct relocation *relocation);
	bool (*has_arrived)(void *context, const struct state *source,
			    const struct state *destination);
	const struct changes *records;
	bool matches;
	/* If this is set, no move stays assumed. It gives the targets of those that are accepted. */
	struct map (*ask)(void *context, const struct changes *moves);

	struct watchlist watchlist; /* what the rules will read */
	const struct substitutions *substitutions;
	bool may_retype;

	void *context;
};

/*
 * Pull, move, rehearse and, if asked, push. No state is pushed before all have
 * passed. On failure, `*standing` says which were. A signal is a failure too,
 * whose errors are beside the point: ask signal_caught(). Call this once.
 */
int migrate(struct runner *runner, const struct migrate_options *options,
	    const char **standing, struct error *err);

#endif
