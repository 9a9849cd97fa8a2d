#ifndef TF_MIGRATE_TRANSFER_H
#define TF_MIGRATE_TRANSFER_H

#include "migrate/migration.h"

/*
 * Make and check a copy for each remote of the party, by records that lead from
 * the pulled states. A transfer whose object is at its target already, as after
 * an interrupted run, only takes it out of its source.
 */
int copies_by_records(struct migration *m, struct arena *arena,
		      const struct party *party, const struct changes *records,
		      struct copy *copies);

/* The same for the party's own records and copies, with its doomed objects. */
int party_settle(struct migration *m, struct party *party);

/*
 * Whether `copy`, of another state, stands for the same objects as `instance`.
 */
bool is_copy_of(struct arena *scratch, const struct state *state,
		const struct instance *instance, const struct instance *copy);

#endif
