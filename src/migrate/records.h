#ifndef TF_MIGRATE_RECORDS_H
#define TF_MIGRATE_RECORDS_H

#include "migrate/migration.h"
#include "plan/plan.h"

/* The moves of a migration, as the user gets them. */

void records_show(struct migration *m, const struct party *party);

/*
 * Add an unmatched record for each object that the remote's plan creates. From
 * those, tfmoves-emit sees when a moved block's `from` is still declared.
 */
void records_add_creations(struct migration *m, struct party *party,
			   size_t remote, const struct plan *plan);

/*
 * Refuse a name for --records that would overwrite something else than records.
 */
int records_check_files(struct migration *m);

/* Write the file, or the files, that --records names. */
int records_save(struct migration *m);

/*
 * Say whether one set of moved blocks would do what is done to all the states.
 */
void records_weigh_blocks(struct migration *m);

#endif
