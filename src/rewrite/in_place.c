/*
 * Replaces a state file. The backup and the new state are both written to
 * temporary files and synced. Then the backup gets its name, and the new state
 * is renamed over the old one.
 */

#include "rewrite/in_place.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int failed(const char *verb, const char *name, struct error *err)
{
	return error_at(err, NULL, "cannot %s %s: %s; the state is unchanged",
			verb, name, strerror(errno));
}

/*
 * Whether the path still leads to the file that was locked, with one link, and
 * the same size and time.
 */
static bool is_unchanged(const struct replacement *file)
{
	struct stat now;

	return stat(file->path, &now) == 0 && now.st_dev == file->info.st_dev &&
	       now.st_ino == file->info.st_ino && now.st_nlink == 1 &&
	       now.st_size == file->info.st_size &&
	       now.st_mtime == file->info.st_mtime;
}

static int refuse_busy(const struct replacement *file, struct error *err)
{
	return error_refuse(err,
			    "%s is locked or being changed, probably by "
			    "Terraform; wait for that to finish, and run again",
			    file->name);
}

int replacement_begin(struct arena *arena, const char *name,
		      struct replacement *file, struct error *err)
{
	struct flock lock = { .l_type = F_WRLCK, .l_whence = SEEK_SET };
	char *path = realpath(name, NULL);

	if (!path)
		return failed("open", name, err);
	arena_defer(arena, free, path);
	*file = (struct replacement){ .arena = arena,
				      .name = name,
				      .path = path };
	file->fd = open(path, O_RDWR | O_NONBLOCK);
	if (file->fd < 0)
		return failed("open", name, err);
	if (fcntl(file->fd, F_SETLK, &lock) < 0)
		return errno == EAGAIN || errno == EACCES
			       ? refuse_busy(file, err)
			       : failed("lock", name, err);
	if (fstat(file->fd, &file->info) < 0)
		return failed("examine", name, err);
	if (!S_ISREG(file->info.st_mode))
		return error_at(
			err, NULL,
			"%s is not a regular file; leave out --in-place", name);
	if (file->info.st_nlink > 1)
		return error_refuse(
			err,
			"%s has another hard link, which would be left with a "
			"spoiled state; replace that link with a copy, or leave "
			"out --in-place",
			name);
	/* Another run may have replaced it between our open and our lock. */
	return is_unchanged(file) ? 0 : refuse_busy(file, err);
}

/*
 * Give `fd` the owner, group and mode of the old file. Only root may change the
 * owner. If the group cannot be kept either, the new group gets no access.
 */
static int copy_ownership(int fd, const struct stat *info)
{
	mode_t mode = info->st_mode & 07777;

	if (fchown(fd, info->st_uid, info->st_gid) < 0 &&
	    fchown(fd, (uid_t)-1, info->st_gid) < 0)
		mode &= ~(mode_t)S_IRWXG;
	return fchmod(fd, mode);
}

/*
 * Write and sync a temporary file beside the state; returns its name, or NULL.
 */
static char *write_temporary(const struct replacement *file,
			     const struct rope *content, struct error *err)
{
	char *path = arena_printf(file->arena, "%s.tmp.XXXXXX", file->path);
	int fd = mkstemp(path);
	bool written = fd >= 0 && rope_write(content, fd) == 0 &&
		       copy_ownership(fd, &file->info) == 0 && fsync(fd) == 0;

	if (written && close(fd) == 0)
		return path;
	failed("write beside", file->name, err);
	if (fd >= 0)
		unlink(path);
	return NULL;
}

/*
 * Rename `temporary` to `name`, but fail with EEXIST rather than overwrite.
 * Where there are no hard links, reserve the name with an empty file first.
 */
static int take_name(const char *temporary, const char *name)
{
	int fd;

	if (link(temporary, name) == 0)
		return unlink(temporary);
	fd = errno == EEXIST ? -1
			     : open(name, O_WRONLY | O_CREAT | O_EXCL, 0600);
	if (fd < 0)
		return -1;
	close(fd);
	return rename(temporary, name);
}

/* Name the backup FILE.backup, or the first free one of FILE.backup.1, .2... */
static int name_backup(const struct replacement *file, const char *temporary,
		       const char **backup, struct error *err)
{
	*backup = arena_printf(file->arena, "%s.backup", file->path);
	for (unsigned n = 1; take_name(temporary, *backup) < 0; n++) {
		if (errno != EEXIST)
			return failed("create", *backup, err);
		*backup = arena_printf(file->arena, "%s.backup.%u", file->path,
				       n);
	}
	return 0;
}

static int sync_directory(const struct replacement *file)
{
	int len = (int)(strrchr(file->path, '/') - file->path) + 1;
	int fd = open(arena_printf(file->arena, "%.*s", len, file->path),
		      O_RDONLY);
	/* Some file systems cannot sync a directory, and say so with EINVAL. */
	int status = fd < 0 || fsync(fd) == 0 || errno == EINVAL ? 0 : -1;

	if (fd >= 0)
		close(fd);
	return status;
}

/*
 * A Terraform that waits for the lock has the old file open. It would apply,
 * and then write its state to that unlinked file, where it is lost. Overwrite
 * the first byte, so that it fails to parse the file and stops.
 */
static int spoil_old_file(const struct replacement *file, struct error *err)
{
	if (pwrite(file->fd, "#", 1, 0) == 1)
		return 0;
	return error_at(
		err, NULL,
		"%s was replaced, but the old file could not be spoiled: "
		"%s; stop any Terraform that is waiting for the lock",
		file->name, strerror(errno));
}

static int swap_in(const struct replacement *file, const char *saved,
		   const char *fresh, const char **backup, struct error *err)
{
	if (!is_unchanged(file))
		return refuse_busy(file, err);
	if (name_backup(file, saved, backup, err) < 0)
		return -1;
	if (sync_directory(file) < 0 || rename(fresh, file->path) < 0)
		return failed("replace", file->name, err);
	if (spoil_old_file(file, err) < 0)
		return -1;
	if (sync_directory(file) < 0)
		return error_at(err, NULL,
				"%s was replaced, but may not be on the disk "
				"yet: %s; check the disk, and keep %s",
				file->name, strerror(errno), *backup);
	return 0;
}

int replacement_commit(const struct replacement *file, struct str before,
		       const struct rope *after, const char **backup,
		       struct error *err)
{
	struct rope original = { .arena = file->arena };
	const char *saved, *fresh = NULL;
	sigset_t interrupts, usual;
	int status = -1;

	/*
	 * Block signals, so that none leaves a temporary file of secrets
	 * behind.
	 */
	sigfillset(&interrupts);
	sigprocmask(SIG_BLOCK, &interrupts, &usual);
	rope_add(&original, before);
	saved = write_temporary(file, &original, err);
	if (saved)
		fresh = write_temporary(file, after, err);
	if (fresh)
		status = swap_in(file, saved, fresh, backup, err);
	if (status < 0 && saved)
		unlink(saved);
	if (status < 0 && fresh)
		unlink(fresh);
	sigprocmask(SIG_SETMASK, &usual, NULL);
	return status;
}
