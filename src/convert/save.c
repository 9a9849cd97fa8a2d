/* edits_save() of convert.h. Each file is written beside itself, and renamed when all are. */

#include "base/file.h"
#include "convert/convert.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct pending {
	const char *path, *fresh, *saved;
};

static int write_beside(const char *path, const struct stat *info,
			const char *ending, struct str bytes,
			const char **written, struct error *err)
{
	/* Terraform passes over the name, should a crash leave the file. */
	const char *name = arena_printf(err->arena, "%s.%ld.%s~", path,
					(long)getpid(), ending);

	if (file_write(name, bytes, WRITE_DURABLY, err) < 0)
		return -1;
	*written = name;
	if (chown(name, info->st_uid, info->st_gid) < 0)
		errno = 0; /* only root may give a file away */
	return chmod(name, info->st_mode & 07777) < 0
		       ? error_at(err, NULL, "cannot write %s: %s", name,
				  strerror(errno))
		       : 0;
}

static int prepare(const struct edit *edit, bool undo, struct pending *pending,
		   struct error *err)
{
	const struct input *input = &edit->source->input;
	struct str from = undo ? edit->bytes : input->bytes,
		   to = undo ? input->bytes : edit->bytes;
	struct input now = { 0 };
	struct stat info;

	if (lstat(input->name, &info) < 0 || access(input->name, W_OK) < 0)
		return error_at(err, NULL, "cannot write %s: %s", input->name,
				strerror(errno));
	if (!S_ISREG(info.st_mode) || info.st_nlink > 1)
		return error_refuse(
			err,
			"%s is a link, so other code may share it, and would change without its moves; "
			"make it a file of its own, or apply --diff by hand",
			input->name);
	if (file_read(err->arena, input->name, &now, err) < 0)
		return -1;
	if (!str_equal(now.bytes, from))
		return error_refuse(
			err, "%s has changed since it was read; run this again",
			input->name);
	pending->path = input->name;
	if (write_beside(input->name, &info, "old", from, &pending->saved,
			 err) < 0)
		return -1;
	return write_beside(input->name, &info, "new", to, &pending->fresh,
			    err);
}

int edits_save(const struct edits *edits, bool undo, struct error *err)
{
	size_t count = edits->list.count, ready = 0, done = 0;
	struct pending *all = NEW(err->arena, struct pending, count);
	sigset_t interrupts, usual;

	sigfillset(&interrupts);
	sigprocmask(SIG_BLOCK, &interrupts, &usual);
	while (ready < count &&
	       prepare(&edits->list.items[ready], undo, &all[ready], err) == 0)
		ready++;
	while (ready == count && done < count &&
	       rename(all[done].fresh, all[done].path) == 0)
		done++;
	if (ready == count && done < count)
		error_at(err, NULL, "cannot replace %s: %s", all[done].path,
			 strerror(errno));
	for (size_t i = 0; i < count; i++) {
		if (all[i].fresh && i >= done)
			unlink(all[i].fresh);
		if (all[i].saved && i < done && done < count)
			rename(all[i].saved, all[i].path);
		else if (all[i].saved)
			unlink(all[i].saved);
	}
	sigprocmask(SIG_SETMASK, &usual, NULL);
	return done == count ? 0 : -1;
}
