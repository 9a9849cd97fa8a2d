/* Saves edited files, by the steps that journal.h lists. */

#include "edit/save.h"

#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static int cannot_write(const char *name, struct error *err)
{
	return error_at(err, NULL, "cannot write %s: %s", name,
			strerror(errno));
}

/*
 * Fail unless the file is as it was read and can safely be replaced. A journal
 * in its directory means that another save was killed there meanwhile.
 */
static int check_unchanged(const struct edited_file *file, struct error *err)
{
	const char *journal =
		path_from(err->arena, path_directory(err->arena, file->path),
			  JOURNAL_NAME);
	struct input now = { 0 };
	struct stat info;
	bool exists = lstat(file->path, &info) == 0;

	if (exists && access(file->path, W_OK) < 0)
		return cannot_write(file->name, err);
	if (exists && info.st_nlink > 1)
		return error_refuse(
			err,
			"%s has another hard link, which would keep the old code; "
			"make that a symbolic link or a copy",
			file->name);
	if (exists && file_read(err->arena, file->path, &now, err) < 0)
		return -1;
	if (exists != (file->before.ptr != NULL) ||
	    !str_equal(now.bytes, file->before) || access(journal, F_OK) == 0)
		return error_refuse(
			err, "%s has changed since it was read; run this again",
			file->name);
	return 0;
}

/*
 * Write a staged text. It gets the owner and mode of the file that it stands
 * for. For a new file it gets the mode of `origin`, or else the default.
 */
static int stage(const struct edited_file *file, const char *age,
		 struct str text, struct error *err)
{
	const char *path = staged_path(err->arena, file->path, age);
	mode_t mask = umask(0);
	struct stat info = { .st_mode = 0666 & ~mask };

	umask(mask);
	if (file->origin)
		stat(file->origin, &info);
	if (file_write(path, text, WRITE_DURABLY, err) < 0)
		return -1;
	if (stat(file->path, &info) == 0 &&
	    chown(path, info.st_uid, info.st_gid) < 0)
		errno = 0; /* only root may give a file away */
	return chmod(path, info.st_mode & 07777) < 0 ? cannot_write(path, err)
						     : 0;
}

int save_begin(struct journal *journal, const struct edits *edits,
	       struct error *err)
{
	int status = 0;

	*journal = (struct journal){ .arena = edits->arena };
	VEC_EACH (const struct edited_file *file, edits->files) {
		struct journal_entry entry = { file->path, FILE_CHANGED,
					       str_hash(file->after) };

		if (!file->before.ptr || !file->after.ptr)
			entry.kind = file->after.ptr ? FILE_NEW : FILE_DELETED;
		if (entry.kind == FILE_NEW)
			directory_make(
				edits->arena,
				path_directory(edits->arena, file->path));
		VEC_ADD(edits->arena, journal->entries, entry);
	}
	journal_lock(journal);
	VEC_EACH (struct edited_file *file, edits->files)
		status |= check_unchanged(file, err);
	if (status < 0) {
		journal_remove_directories(journal);
		journal_unlock(journal);
		return -1;
	}
	status = journal_write(journal, err);
	VEC_EACH (const struct edited_file *file, edits->files)
		if (status < 0 || stage(file, "new", file->after, err) < 0 ||
		    stage(file, "old", file->before, err) < 0)
			status = -1;
	if (status < 0)
		save_abandon(journal);
	return status;
}

/* Check the files again, as much time may have passed since save_begin(). */
static int check_still_old(const struct journal *journal, struct error *err)
{
	struct arena *arena = journal->arena;

	VEC_EACH_PTR (const struct journal_entry *entry, journal->entries) {
		const char *path = entry->path;
		const char *old = staged_path(arena, path, "old");

		if (!str_equal(file_bytes(arena, path), file_bytes(arena, old)))
			return error_refuse(
				err,
				"%s has changed since it was read; run this again",
				path);
	}
	return 0;
}

int save_commit(struct journal *journal, struct error *err)
{
	int status = check_still_old(journal, err);

	for (size_t i = 0; status == 0 && i < journal->entries.count; i++) {
		const struct journal_entry *entry = &journal->entries.items[i];
		const char *path = entry->path;
		const char *staged = staged_path(journal->arena, path, "new");

		if (entry->kind == FILE_DELETED ? unlink(path)
						: rename(staged, path))
			status = cannot_write(path, err);
	}
	if (journal_close(journal, err) == 0 && status == 0)
		status = error_refuse(
			err,
			"a file changed while it was saved; run this again");
	journal_unlock(journal);
	return status < 0 ? -1 : error_status(err);
}

void save_abandon(struct journal *journal)
{
	journal_close(journal, NO_ERRORS(journal->arena));
	journal_unlock(journal);
}
