#ifndef TF_EDIT_JOURNAL_H
#define TF_EDIT_JOURNAL_H

#include "base/error.h"
#include "base/shell.h"

/*
 * What lets the next run finish or undo a save that was killed. Each directory of
 * the save gets a list of all its files. Beside each file stand its new text, until
 * that is renamed into place, and then a copy of its old text. The lists go last.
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

/* Where the "new" or the "old" text of a file stands meanwhile. Terraform ignores it. */
const char *staged_path(struct arena *arena, const char *path, const char *age);

/* Find the entries' directories, and wait until no other save is at work in them. */
void journal_lock(struct journal *journal);
void journal_unlock(struct journal *journal);

int journal_write(const struct journal *journal, struct error *err);

/* Remove those that are empty: made for files that did not come, or left by files that went. */
void journal_remove_directories(const struct journal *journal);

/*
 * Unless all the files are new already, put the old ones back. Then remove the staged
 * files and the lists. Gives 1 if the save stands, and 0 if it is undone.
 */
int journal_close(const struct journal *journal, struct error *err);

/* The same for the list in `directory`. Another run may have seen to it meanwhile. */
int journal_recover(struct arena *arena, const char *directory,
		    struct error *err);

#endif
