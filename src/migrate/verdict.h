#ifndef TF_MIGRATE_VERDICT_H
#define TF_MIGRATE_VERDICT_H

#include "migrate/rehearsal.h"

/*
 * Tell the user what the plan of the remote's copy does, and refuse unless all
 * of that, and each move that is only assumed, is allowed.
 */
int judge_rehearsal(struct migration *m, const struct remote *remote,
		    const struct rehearsal *rehearsal, struct error *err);

#endif
