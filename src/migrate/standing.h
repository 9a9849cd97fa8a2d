#ifndef TF_MIGRATE_STANDING_H
#define TF_MIGRATE_STANDING_H

#include "migrate/migration.h"

/* After a failure: which states were pushed, where the objects are, and what to do. */
const char *migration_standing(struct migration *m);

#endif
