#ifndef TF_MIGRATE_PUSH_H
#define TF_MIGRATE_PUSH_H

#include "migrate/migration.h"

/*
 * Push each copy that has moves, in order, unless someone has written to any of
 * those states since it was pulled. Each gets a backup first, and an undo after.
 */
int push_all(struct migration *m);

/* After a failure: which states were pushed, and what to do about the rest. */
const char *push_standing(struct migration *m);

#endif
