#ifndef TF_MIGRATE_H
#define TF_MIGRATE_H

#include "base/shell.h"
#include "check/allow.h"
#include "move/set.h"
#include "record/several.h"

enum news {
	NEWS_STEP,    /* one line, without its end */
	NEWS_TABLE,   /* of moves */
	NEWS_RELAYED, /* Terraform's own words */
};

struct migrate_options {
	const char *command;	   /* terraform, tofu or terragrunt */
	struct strings workspaces; /* none for the one that is selected */
	struct strings into;	   /* the directories that objects may go to */
	struct strings plan_arguments;
	struct allowances allowances;
	const char *records_path;
	bool push, show_plan;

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

	struct watchlist watchlist; /* what the rules will read */
	const struct substitutions *substitutions;
	bool may_retype;

	void (*tell)(void *context, enum news news, struct str text);
	void *context;
};

/*
 * Pull, move, rehearse and, if asked, push. No state is pushed before all have
 * passed. On failure, `*standing` says which were. A signal is a failure too,
 * whose errors are beside the point: ask signal_caught(). Call this once.
 */
int migrate(struct arena *arena, const struct migrate_options *options,
	    const char **standing, struct error *err);

#endif
