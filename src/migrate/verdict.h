#ifndef TF_MIGRATE_VERDICT_H
#define TF_MIGRATE_VERDICT_H

#include "migrate/migration.h"

/*
 * Tell the user what the plan of each remote's copy does, and refuse unless all
 * of that, each forget, and each move that is only assumed, is allowed.
 */
void judge_rehearsals(struct migration *m, const struct party *party,
		      const struct rehearsal *rehearsals, struct error *err);

#endif
