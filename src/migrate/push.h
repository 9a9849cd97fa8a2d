#ifndef TF_MIGRATE_PUSH_H
#define TF_MIGRATE_PUSH_H

#include "migrate/migration.h"

/*
 * Order the party's pushes so that an object is in its new state before it
 * leaves the old. Refuses states that give to each other.
 */
int pushes_order(struct migration *m, struct party *party);

/*
 * Push each copy that has moves, in order, unless someone has written to any of
 * those states since it was pulled. Each gets a backup first, and an undo
 * after.
 */
int push_all(struct migration *m);

#endif
