#ifndef TF_MIGRATE_MIGRATION_H
#define TF_MIGRATE_MIGRATION_H

#include "config/config.h"
#include "migrate/migrate.h"
#include "terraform/rehearsal.h"

/*
 * What the files of migrate/ share. With --into ../network --workspaces
 * dev,prod there are four remotes, in two parties: dev here with dev in
 * ../network, and likewise prod.
 */

/* The pulled state with its moves made. */
struct copy {
	struct str text; /* the pulled bytes themselves, if nothing moves */
	struct state state;
	bool has_moves;
	/*
	 * The addresses of the objects that it gets from other states,
	 * including those that an interrupted run has put there already.
	 */
	VEC(struct addr) arrivals;
	/* The positions in its party of the states that get objects from it. */
	VEC(size_t)
	destinations;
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
	/*
	 * The addresses of the objects that were parked, which the next apply
	 * may destroy.
	 */
	struct map doomed;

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
	struct remote *remotes;
	size_t count;
	/* The moves, and what the plans leave unmatched. */
	struct changes records;
	/*
	 * The remotes to push, in order: a destination comes before its source.
	 */
	VEC(struct remote *)
	pushes;
};

struct migration {
	struct arena *arena;
	struct runner *runner;
	const struct migrate_options *options;
	struct watchlist watchlist;
	VEC(struct directory *) directories;
	/* What records call each directory; absent if there is only one. */
	struct state_names names;
	VEC(struct remote) remotes;
	VEC(struct party) parties; /* one for each workspace */
	struct error *err;
};

/*
 * For messages: " of workspace NAME" if there are several workspaces, and
 * otherwise "".
 */
const char *of_party(struct migration *m, const struct party *party);

/* Wait for what is queued; -1 after a failure or a signal. */
int migration_wait(struct migration *m);

/*
 * Plan against `copies`, one for each of the party's remotes, or against their
 * own for NULL. A root that reads another's outputs gets those that the other's
 * plan shows.
 */
int party_rehearse(struct migration *m, const struct party *party,
		   const struct copy *copies, bool refresh,
		   struct rehearsal *rehearsals);

/* What messages call the remote: its directory, or DIR@WORKSPACE. */
const char *remote_name(const struct remote *remote);

bool party_has_moves(const struct party *party);

/* Refuse two directories that share one backend state. */
int party_check_distinct(struct migration *m, const struct party *party);

/*
 * In rules.c. Set the party's records, copies and doomed objects by the user's
 * rules or records.
 */
int move_as_told(struct migration *m, struct party *party);

/*
 * In data_sources.c. A plan shows no move of a data source. Add a transfer for
 * each one in the state `name` whose module's own objects all go to one module
 * of one other state.
 */
void data_sources_follow(struct arena *arena, const struct state *state,
			 struct str name, struct changes *records);

/*
 * In verdict.c. Tell the user what the plan of each remote's copy does, and
 * refuse unless all of that, each forget, and each move that is only assumed,
 * is allowed.
 */
void judge_rehearsals(struct migration *m, const struct party *party,
		      const struct rehearsal *rehearsals, struct error *err);

/*
 * In standing.c. After a failure: which states were pushed, where the objects
 * are, and what to do.
 */
const char *migration_standing(struct migration *m);

#endif
