#ifndef TF_MIGRATE_MIGRATION_H
#define TF_MIGRATE_MIGRATION_H

#include "migrate/arguments.h"
#include "migrate/directory.h"
#include "migrate/migrate.h"

/* What the files of migrate/ share. */

/* One remote state: a workspace of a directory. A migration has several. */
struct remote {
	struct directory *directory;
	const char *workspace;
	struct plan_arguments arguments;

	struct state pulled;
	struct copy {
		struct str
			text; /* the pulled bytes themselves, if nothing moves */
		struct state state;
		bool has_moves;
	} copy;
	struct changes
		records;   /* the moves, and what the plan leaves unmatched */
	struct map doomed; /* where the objects are that were parked */

	const char *backup;
	enum {
		NOT_PUSHED,
		MAYBE_PUSHED,
		PUSHED,
	} fate;
};

struct migration {
	struct arena *arena;
	const struct migrate_options *options;
	struct watchlist watchlist;
	VEC(struct remote) remotes;
	struct error *err;
};

/* Tell the user of a step. */
void migration_say(struct migration *m, const char *format, ...)
	PRINTF_LIKE(2, 3);

/* Pass on what Terraform wrote for people into that file. */
void migration_relay(struct migration *m, const char *path);

/* " of workspace NAME" if there are several states; else nothing. */
const char *of_remote(struct migration *m, const struct remote *remote);

#endif
