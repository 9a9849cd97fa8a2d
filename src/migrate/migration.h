#ifndef TF_MIGRATE_MIGRATION_H
#define TF_MIGRATE_MIGRATION_H

#include "config/config.h"
#include "migrate/migrate.h"
#include "terraform/stage.h"

/*
 * What the files of migrate/ share. With --into ../network --workspaces
 * dev,prod there are four remotes, in two parties: dev here with dev in
 * ../network, and likewise prod.
 */

VEC_TYPE(remotes, struct remote *);

/* The pulled state with its moves made. */
struct copy {
	struct state state; /* the pulled one itself, if nothing moves */
	bool has_moves;
	/*
	 * The addresses of the objects that it gets from other states,
	 * including those that an interrupted run has put there already.
	 */
	VEC(struct addr) arrivals;
	struct remotes destinations; /* the states that get objects from it */
};

/* One remote state: a workspace of a directory. */
struct remote {
	struct workspace *workspace;
	const char *name; /* for messages; NULL for that of its directory */

	/*
	 * Its code before an edit of ours, which touches no output but those
	 * that it adds or takes away; or NULL.
	 */
	const struct folder *old_code;

	struct state pulled;
	struct copy copy;
	struct rehearsal rehearsal; /* the plan of that copy */
	/*
	 * The addresses of the objects that were parked, which the next apply
	 * may destroy.
	 */
	struct map doomed;

	/* For rehearse.c, while the party's plans are made. */
	struct turn {
		struct stand_in outputs; /* what the others read of it */
		bool reads;    /* its code may read another's outputs */
		bool is_stale; /* those have changed since its last plan */
		bool has_failed;
	} turn;

	bool is_ordered;	   /* pushes_order() has dealt with it */
	const char *backup, *undo; /* named from the directory's home */
	struct state stored;	   /* what a push left there */
	enum {
		NOT_PUSHED,
		MAYBE_PUSHED,
		PUSHED,
	} fate;
};

/*
 * The remotes between which objects may go: one for each directory, the current
 * first.
 */
struct party {
	struct remotes remotes;
	/* The moves, and what the plans leave unmatched. */
	struct changes records;
	/*
	 * The remotes to push, in order: a destination comes before its source.
	 */
	struct remotes pushes;
};

struct migration {
	struct arena *arena;
	struct runner *runner;
	const struct migrate_options *options;
	struct watchlist watchlist;
	/* What records call each directory; absent if there is only one. */
	struct state_names names;
	struct remotes remotes;	     /* of all the parties */
	VEC(struct party *) parties; /* one for each workspace */
	struct error *err;
};

/* A new party of the migration, with no remotes yet. */
struct party *party_add(struct migration *m);

void party_add_remote(struct migration *m, struct party *party,
		      struct remote *remote);

/* The name of the first remote's workspace. */
const char *party_workspace(const struct party *party);

/*
 * For messages: " of workspace NAME" if there are several workspaces, and
 * otherwise "".
 */
const char *of_party(struct migration *m, const struct party *party);

/* What messages call the remote: its directory, or DIR@WORKSPACE. */
const char *remote_name(const struct remote *remote);

bool party_has_moves(const struct party *party);

/* The plan of each remote's copy. */
struct plan *party_plans(struct arena *arena, const struct party *party);

/* Refuse two directories that share one backend state. */
int party_check_distinct(struct migration *m, const struct party *party);

/* Wait for what is queued; -1 after a failure or a signal. */
int migration_wait(struct migration *m);

/*
 * In rules.c. Set the party's records, copies and doomed objects by the user's
 * rules or records.
 */
int move_as_told(struct migration *m, struct party *party);

/*
 * In search.c. --match: find the moves by planning again and again. This sets
 * the same, and gives each copy a refreshed rehearsal. A record is left as
 * assumed if no plan confirmed it.
 */
int search_moves(struct migration *m, struct party *party);

/*
 * In rehearse.c. Plan against each remote's copy. A root that reads another's
 * outputs gets those that the other's plan shows. The caller is to release the
 * rehearsals, also after a failure.
 */
int party_rehearse(struct migration *m, const struct party *party,
		   bool refresh);

/*
 * In verdict.c. Tell the user what the plan of each remote's copy does, and
 * refuse unless all of that, each forget, and each move that is only assumed,
 * is allowed.
 */
void judge_rehearsals(struct migration *m, const struct party *party,
		      struct error *err);

/* In records.c. The moves, as the user gets them. */

void records_show(struct migration *m, const struct party *party);

/*
 * Add an unmatched record for each object that the remote's plan creates. From
 * those, tfmoves-emit sees when a moved block's `from` is still declared.
 */
void records_add_creations(struct migration *m, struct party *party,
			   size_t remote);

/* Write the file, or the files, that --records names. */
int records_save(struct migration *m);

/*
 * Refuse a name for --records that would overwrite something else than records.
 */
int records_check_files(struct migration *m);

/*
 * Say whether one set of moved blocks would do what is done to all the states.
 */
void records_weigh_blocks(struct migration *m);

#endif
