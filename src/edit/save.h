#ifndef TF_EDIT_SAVE_H
#define TF_EDIT_SAVE_H

#include "edit/edit.h"
#include "edit/journal.h"

/*
 * Writing settled edits: all of them or none, and only if nobody has changed those
 * files since they were read. The caller keeps signals from ending the process
 * between save_begin() and the end; journal.h is for what kills it all the same.
 */

/* Lock the directories, and write all the new text beside its files. On failure, it has ended. */
int save_begin(struct journal *journal, const struct edits *edits,
	       struct error *err);

/* End it by putting the new files in place. If that fails, the old ones are put back. */
int save_commit(struct journal *journal, struct error *err);

/* End it with every file as it was. */
void save_abandon(struct journal *journal);

#endif
