#ifndef TF_MIGRATE_MIGRATION_H
#define TF_MIGRATE_MIGRATION_H

#include "config/config.h"
#include "migrate/migrate.h"
#include "terraform/rehearsal.h"

/* What the files of migrate/ share. */

/* The pulled state with its moves made. */
struct copy {
	struct str text; /* the pulled bytes themselves, if nothing moves */
	struct state state;
	bool has_moves;
	/* Where it has what other states give up, even if it had that before. */
	VEC(struct addr) arrivals;
	VEC(size_t)
	destinations; /* the remotes of its party to which it gives something */
};

/* One remote state: a workspace of a directory. */
struct remote {
	struct workspace *workspace;
	const char *name; /* for messages; NULL for that of its directory */

	/* Its code before an edit of ours, which touches no output but those that it adds or takes away; or NULL. */
	const struct folder *old_code;

	struct state pulled;
	struct copy copy;
	struct map doomed; /* where the objects are that were parked */

	const char *backup, *undo; /* named from the directory's home */
	struct state stored;	   /* what a push left there */
	enum {
		NOT_PUSHED,
		MAYBE_PUSHED,
		PUSHED,
	} fate;
};

/* The remotes between which objects may go: one for each directory, the current first. */
struct party {
	struct remote *remotes;
	size_t count;
	struct changes
		records; /* the moves, and what the plans leave unmatched */
	VEC(struct remote *)
	pushes; /* those with moves, each after all that it gives to */
};

struct migration {
	struct arena *arena;
	struct runner *runner;
	const struct migrate_options *options;
	struct watchlist watchlist;
	VEC(struct directory *) directories;
	struct state_names
		names; /* of those, in records; absent for a single one */
	VEC(struct remote) remotes;
	VEC(struct party) parties; /* one for each workspace */
	struct error *err;
};

/* " of workspace NAME", if there are several. */
const char *of_party(struct migration *m, const struct party *party);

/* Wait for what is queued; -1 after a failure or a signal. */
int migration_wait(struct migration *m);

/*
 * Plan against `copies`, one for each of the party's remotes, or against their own for
 * NULL. A root that reads another's outputs gets those that the other's plan shows.
 */
int party_rehearse(struct migration *m, const struct party *party,
		   const struct copy *copies, bool refresh,
		   struct rehearsal *rehearsals);

/* As messages call its directory. */
const char *remote_name(const struct remote *remote);

bool party_has_moves(const struct party *party);

/* Refuse two directories that share one backend state. */
int party_check_distinct(struct migration *m, const struct party *party);

#endif
