#ifndef TF_MIGRATE_REHEARSAL_H
#define TF_MIGRATE_REHEARSAL_H

#include "migrate/migration.h"
#include "plan/plan.h"

/*
 * Plans of a directory against private copies of its states. An override file
 * points Terraform at a local backend, and a data directory of its own keeps it
 * from the real one: any other backend then fails Terraform's own check.
 */

/*
 * Refuses if another run is rehearsing. For the current directory, the stage is set
 * up in the background.
 */
int rehearsal_prepare(struct migration *m, struct directory *directory);

/* A plan, which lives in its own arena. */
struct rehearsal {
	struct arena arena;
	struct plan plan;
	const char *shown; /* the file with the plan as people read it */
	bool has_refreshed;
};

/* Plan against `copy`. No other command works in the directory until the end. */
int rehearse(struct migration *m, struct remote *remote,
	     const struct copy *copy, bool refresh,
	     struct rehearsal *rehearsal);

/* Put the directory back as it was. This may be called at any time. */
void rehearsal_end(struct directory *directory);

#endif
