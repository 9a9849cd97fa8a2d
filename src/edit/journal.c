/* Writes the journal of a save, and completes or undoes the save from it. */

#include "edit/journal.h"

#include "base/file.h"
#include "json/text.h"
#include "json/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

/*
 * Each lock takes a file descriptor, so only this many directories are locked.
 * Two saves that share only later directories still check that their files are
 * unchanged.
 */
#define MAX_LOCKS 128

const char *staged_path(struct arena *arena, const char *path, const char *age)
{
	return arena_printf(arena, "%s/.%s.tfrekey-%s",
			    path_directory(arena, path), path_name(path), age);
}

/* Every process locks in sorted order, so none can deadlock. */
void journal_lock(struct journal *journal)
{
	struct arena *arena = journal->arena;
	struct strings all = { 0 };

	VEC_EACH_PTR (const struct journal_entry *entry, journal->entries)
		strings_add(arena, &all, path_directory(arena, entry->path));
	journal->directories = strings_unique(arena, &all);
	strings_sort(&journal->directories);
	for (size_t i = 0; i < journal->directories.count && i < MAX_LOCKS;
	     i++) {
		int fd = open(journal->directories.items[i],
			      O_RDONLY | O_CLOEXEC);

		if (fd < 0)
			continue;
		flock(fd, LOCK_EX);
		VEC_ADD(arena, journal->locks, fd);
	}
}

void journal_unlock(struct journal *journal)
{
	while (journal->locks.count)
		close(journal->locks.items[--journal->locks.count]);
}

/*
 * The paths are relative, so that recovery in a copy of the tree changes the
 * copy and not the original.
 */
int journal_write(const struct journal *journal, struct error *err)
{
	struct arena *arena = journal->arena;

	VEC_EACH (const char *directory, journal->directories) {
		struct buf text = { .arena = arena };

		VEC_EACH_PTR (const struct journal_entry *entry,
			      journal->entries) {
			buf_printf(&text, "%c %016" PRIx64 " ", entry->kind,
				   entry->hash);
			json_quote(&text,
				   str_from(path_relative(arena, directory,
							  entry->path)));
			buf_putc(&text, '\n');
		}
		if (file_write(path_from(arena, directory, JOURNAL_NAME),
			       buf_str(&text), WRITE_DURABLY, err) < 0)
			return -1;
	}
	return 0;
}

/* Whether the file is as the save would leave it. */
static bool is_saved(struct arena *arena, const struct journal_entry *entry)
{
	struct str now = file_bytes(arena, entry->path);

	return entry->kind == FILE_DELETED
		       ? !now.ptr
		       : now.ptr && str_hash(now) == entry->hash;
}

/*
 * Restore one file if the save replaced it, which shows in its old text being
 * staged while its new text no longer is. Refuse if the user has edited the
 * file since.
 */
static int undo(struct arena *arena, const struct journal_entry *entry,
		struct error *err)
{
	const char *old = staged_path(arena, entry->path, "old");
	const char *staged = staged_path(arena, entry->path, "new");
	bool was_replaced =
		access(old, F_OK) == 0 &&
		(entry->kind == FILE_DELETED ? is_saved(arena, entry)
					     : access(staged, F_OK) < 0);

	if (!was_replaced ||
	    str_equal(file_bytes(arena, entry->path), file_bytes(arena, old)))
		return 0;
	if (!is_saved(arena, entry))
		return error_refuse(
			err,
			"a save was cut short, and %s has been edited since; take that save's "
			"changes out of it, as %s shows them, delete the latter, and run this again",
			entry->path, old);
	if ((entry->kind == FILE_NEW ? unlink(entry->path)
				     : rename(old, entry->path)) < 0)
		return error_at(
			err, NULL,
			"cannot put %s back: %s; mend that, and run tfrekey again",
			entry->path, strerror(errno));
	return 0;
}

void journal_remove_directories(const struct journal *journal)
{
	VEC_EACH (const char *directory, journal->directories)
		directory_remove_if_empty(journal->arena, directory);
}

int journal_close(const struct journal *journal, struct error *err)
{
	struct arena *arena = journal->arena;
	bool is_done = true;
	int status = 0;

	VEC_EACH_PTR (const struct journal_entry *entry, journal->entries)
		is_done = is_done && is_saved(arena, entry);
	VEC_EACH_PTR (const struct journal_entry *entry, journal->entries)
		status |= is_done ? 0 : undo(arena, entry, err);
	if (status < 0)
		return -1;
	/*
	 * Remove the old text first. If it were left alone, a later recovery
	 * would conclude that the file had been replaced.
	 */
	VEC_EACH_PTR (const struct journal_entry *entry, journal->entries) {
		unlink(staged_path(arena, entry->path, "old"));
		unlink(staged_path(arena, entry->path, "new"));
	}
	VEC_EACH (const char *directory, journal->directories)
		unlink(path_from(arena, directory, JOURNAL_NAME));
	journal_remove_directories(journal);
	return is_done;
}

/*
 * If the journal was cut short, ignore its unfinished last line. Nothing had
 * been staged by then.
 */
static void read_entries(struct journal *journal, const char *directory,
			 struct str text)
{
	struct arena *arena = journal->arena;
	struct error ignored = { .arena = arena };

	while (text.len) {
		struct str line = str_cut(&text, '\n');
		struct str kind = str_cut(&line, ' ');
		const char *hash = str_cstr(arena, str_cut(&line, ' '));
		struct str path =
			json_string(json_parse(arena, line, &ignored));

		if (text.ptr && kind.len == 1 && path.len)
			VEC_ADD(arena, journal->entries,
				(struct journal_entry){
					path_joined(arena, directory, path),
					*kind.ptr, strtoull(hash, NULL, 16) });
	}
}

int journal_recover(struct arena *arena, const char *directory,
		    struct error *err)
{
	const char *path = path_from(arena, directory, JOURNAL_NAME);
	struct str text = file_text(arena, path);
	struct journal journal = { .arena = arena };
	int status = 0;

	read_entries(&journal, path_real(arena, directory), text);
	journal_lock(&journal);
	if (text.ptr && access(path, F_OK) == 0 &&
	    str_equal(text, file_text(arena, path))) {
		status = journal_close(&journal, err);
		if (status >= 0 && unlink(path) < 0 && errno != ENOENT)
			status = error_at(err, NULL, "cannot remove %s: %s",
					  path, strerror(errno));
		if (status >= 0)
			error_warn(
				err,
				"an earlier run was killed while it saved; its changes are now %s",
				status && journal.entries.count ? "complete"
								: "undone");
	}
	journal_unlock(&journal);
	return status;
}
