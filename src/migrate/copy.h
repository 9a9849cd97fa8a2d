#ifndef TF_MIGRATE_COPY_H
#define TF_MIGRATE_COPY_H

#include "migrate/migration.h"

/* The pulled state with its moves made, checked as by tfstate-diff --pushable. */

/* By the user's rules. This sets the remote's copy, records and doomed objects. */
int copy_by_rules(struct migration *m, struct remote *remote);

/* By records, which lead from the pulled state. The copy lives in `arena`. */
int copy_by_records(struct migration *m, struct arena *arena,
		    const struct remote *remote, const struct changes *records,
		    struct copy *copy);

/* Whether two pulls are of one state. They may order it differently. */
bool states_are_equal(struct arena *arena, const struct state *a,
		      const struct state *b);

#endif
