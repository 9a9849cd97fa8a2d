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

/*
 * In standing.c. After a failure: which states were pushed, where the objects
 * are, and what to do.
 */
const char *migration_standing(struct migration *m);

/* Whether any state was pushed, or may have been. */
bool any_push_begun(const struct migration *m);

/*
 * In undo.c. The files that a push leaves in .tfrekey, in a remote's directory:
 * the backup and the undo.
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
