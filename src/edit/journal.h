#ifndef TF_EDIT_JOURNAL_H
#define TF_EDIT_JOURNAL_H

#include "base/error.h"
#include "base/shell.h"

/*
 * The journal lets the next run finish or undo a save that was killed. A save
 * takes these steps:
 *
 *   1. Lock the directories of all the edited files.
 *   2. Write a journal into each, which lists all the files of the save.
 *   3. Stage each file: beside main.tf, write its new text to
 *      .main.tf.tfrekey-new, and then its old text to .main.tf.tfrekey-old.
 *   4. Rename each new text into place, or delete the file.
 *   5. Remove the staged files, and last the journals.
 *
 * A line of a journal has the kind, the hash and the path of an entry:
 *
 *   c 0123456789abcdef "../app/main.tf"
 */

#define JOURNAL_NAME ".tfrekey-save"

struct journal_entry {
	const char *path;
	enum {
		FILE_CHANGED = 'c',
		FILE_NEW = 'n',
		FILE_DELETED = 'd'
	} kind;
	uint64_t hash; /* of the new text */
};

struct journal {
	struct arena *arena;
	VEC(struct journal_entry) entries;
	struct strings directories;
	VEC(int) locks;
};

/*
 * The path of a file's staged text; `age` is "new" or "old". Terraform ignores
 * such a file.
 */
const char *staged_path(struct arena *arena, const char *path, const char *age);

/*
 * Fill in `directories` from the entries, and lock them. This waits for any
 * other save that is at work there.
 */
void journal_lock(struct journal *journal);
void journal_unlock(struct journal *journal);

/* Write the journal into each directory. */
int journal_write(const struct journal *journal, struct error *err);

/*
 * Remove the directories that are empty, because their new files were not
 * written or their last files were deleted.
 */
void journal_remove_directories(const struct journal *journal);

/*
 * Unless every file has its new text already, restore the old texts. Then
 * remove the staged files and the journals. Returns 1 if the save is complete,
 * 0 if it is undone, and -1 if a file could not be restored, in which case
 * nothing is removed.
 */
int journal_close(const struct journal *journal, struct error *err);

/*
 * The same for a journal that was left in `directory`. It does nothing if
 * another run has dealt with that journal meanwhile.
 */
int journal_recover(struct arena *arena, const char *directory,
		    struct error *err);

#endif
