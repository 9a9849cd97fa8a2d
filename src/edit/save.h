#ifndef TF_EDIT_SAVE_H
#define TF_EDIT_SAVE_H

#include "edit/edit.h"
#include "edit/journal.h"

/*
 * Writes settled edits: all of them or none, and only if nobody has changed
 * those files since they were read. From save_begin() until save_commit() or
 * save_abandon() returns, the caller must keep signals from ending the process.
 * If it is killed anyway, the next run recovers by journal.h.
 */

/*
 * Lock the directories, and stage the new and old text beside each file. After
 * a failure the save is over, and needs no further call.
 */
int save_begin(struct journal *journal, const struct edits *edits,
	       struct error *err);

/* Put the new files in place. If that fails, the old ones are restored. */
int save_commit(struct journal *journal, struct error *err);

/* End the save with every file as it was. */
void save_abandon(struct journal *journal);

#endif
