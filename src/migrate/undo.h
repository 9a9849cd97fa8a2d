#ifndef TF_MIGRATE_UNDO_H
#define TF_MIGRATE_UNDO_H

#include "migrate/migration.h"

/*
 * The files that a push leaves in .tfrekey, in a remote's directory: the backup
 * and the undo.
 */

/* The path of such a file, from the current directory. */
const char *at_home(struct migration *m, const struct remote *remote,
		    const char *name);

/* Choose names for both that nothing has, and make their directory. */
int undo_name_files(struct migration *m, struct remote *remote);

/*
 * Write the undo, after a push. It has the next serial, so it needs no -force,
 * and Terraform refuses it once anyone else has written.
 */
int undo_write(struct migration *m, const struct remote *remote);

/*
 * Say how to undo a party's pushes: backwards, so that no object is ever in no
 * state.
 */
int undo_offer(struct migration *m, struct party *party);

#endif
