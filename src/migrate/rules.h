#ifndef TF_MIGRATE_RULES_H
#define TF_MIGRATE_RULES_H

#include "migrate/migration.h"

/* Set the party's records, copies and doomed objects by the user's rules or records. */
int move_as_told(struct migration *m, struct party *party);

#endif
