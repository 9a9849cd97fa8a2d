#ifndef TF_MIGRATE_SEARCH_H
#define TF_MIGRATE_SEARCH_H

#include "migrate/migration.h"

/*
 * --match: find the moves by planning again and again. This sets the party's
 * records, copies and doomed objects, and gives the refreshed plan of each
 * copy. A record is left as assumed if no plan confirmed it.
 */
int search_moves(struct migration *m, struct party *party,
		 struct rehearsal *last);

#endif
