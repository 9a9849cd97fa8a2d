/*
 * The backup and the undo of a push. The undo is the pulled state with a serial
 * above the stored one, so pushing it needs no -force.
 */

#include "migrate/push.h"

#include "base/file.h"
#include "migrate/copy.h"
#include "rewrite/write.h"

#include <errno.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define BACKUPS ".tfrekey"
#define STACK "/.terragrunt-stack/"
#define BACKUP_END ".tfstate.backup"
#define UNDO_END ".undo.tfstate"

const char *at_home(struct migration *m, const struct remote *remote,
		    const char *name)
{
	return path_from(m->arena, remote->workspace->directory->home, name);
}

/*
 * Terragrunt copies no hidden directory into its cache. But it deletes the
 * units that a stack generated, so their files go beside the stack, with the
 * unit's path in the name.
 */
static const char *stem_for(struct migration *m, const struct remote *remote)
{
	const char *home = path_real(m->arena, at_home(m, remote, ".")),
		   *stack = strstr(home, STACK);
	char *unit;

	if (!stack)
		return BACKUPS "/tfrekey-";
	unit = arena_printf(m->arena, "%s", stack + strlen(STACK));
	for (char *slash = strchr(unit, '/'); slash; slash = strchr(slash, '/'))
		*slash = '-';
	return path_relative(m->arena, home,
			     arena_printf(m->arena,
					  "%.*s/" BACKUPS "/tfrekey-%s-",
					  (int)(stack - home), home, unit));
}

/*
 * The directory gets a .gitignore for all its files, so no state is committed
 * by mistake.
 */
static int make_backup_directory(struct migration *m, const char *path)
{
	if (mkdir(path, 0700) < 0 && errno != EEXIST)
		return error_at(m->err, NULL,
				"cannot make %s for the backup: %s", path,
				strerror(errno));
	return file_write(path_from(m->arena, path, ".gitignore"), STR("*\n"),
			  WRITE_OVER, m->err);
}

int undo_name_files(struct migration *m, struct remote *remote)
{
	const char *start = stem_for(m, remote);
	char moment[sizeof("20000101T000000Z")];
	time_t now = time(NULL);
	const char *number = "";

	strftime(moment, sizeof(moment), "%Y%m%dT%H%M%SZ", gmtime(&now));
	for (unsigned n = 1;; n++) {
		const char *stem =
			arena_printf(m->arena, "%s%s-%s%s", start,
				     remote->workspace->name, moment, number);

		remote->backup = arena_printf(m->arena, "%s" BACKUP_END, stem);
		remote->undo = arena_printf(m->arena, "%s" UNDO_END, stem);
		if (access(at_home(m, remote, remote->backup), F_OK) < 0 &&
		    access(at_home(m, remote, remote->undo), F_OK) < 0)
			return make_backup_directory(
				m, path_directory(m->arena,
						  at_home(m, remote, start)));
		number = arena_printf(m->arena, "-%u", n);
	}
}

/*
 * Where there was no state, the undo is the new one without its objects and
 * outputs.
 */
static struct str emptied(struct migration *m, const struct state *stored)
{
	struct moves none = moves_new(m->arena, stored);
	struct relocation relocation;
	struct buf text = { .arena = m->arena };
	struct copy copy;

	none.is_extract = true;
	if (moves_settle(&none, &relocation, m->err) == 0 &&
	    copy_make(m, m->arena, &relocation, &copy) == 0)
		state_write_outputs(&text, &copy.state, STR("{}"));
	return buf_str(&text);
}

int undo_write(struct migration *m, const struct remote *remote)
{
	int64_t stored = state_serial(&remote->stored);
	struct buf text = { .arena = m->arena };

	if (state_is_blank(&remote->pulled))
		buf_add(&text, emptied(m, &remote->stored));
	else
		state_write_serial(&text, &remote->pulled,
				   stored + (stored < INT64_MAX));
	return file_write(at_home(m, remote, remote->undo), buf_str(&text),
			  WRITE_DURABLY, m->err);
}

/*
 * An interrupted run has pushed to this destination, so this run has no earlier
 * state of it. Its undo is the present state without the objects that arrived.
 */
static int write_late_undo(struct migration *m, struct remote *destination)
{
	struct moves moves = moves_new(m->arena, &destination->pulled);
	struct relocation relocation;
	struct copy copy;

	VEC_EACH_PTR (const struct addr *arrival, destination->copy.arrivals) {
		const struct instance *instance =
			state_find_instance(&destination->pulled, arrival);

		if (instance && instance->resource->addr.mode == MODE_MANAGED)
			moves_claim_in_place(&moves,
					     subject_of_instance(instance),
					     "the undo", true, m->err);
	}
	if (undo_name_files(m, destination) < 0 ||
	    moves_settle(&moves, &relocation, m->err) < 0 ||
	    copy_make(m, m->arena, &relocation, &copy) < 0)
		return -1;
	return file_write(at_home(m, destination, destination->undo),
			  copy.state.document.text, WRITE_DURABLY, m->err);
}

/*
 * The commands are joined by &&. If Terraform refuses to give the objects back
 * to their source, the destination must not lose them.
 */
int undo_offer(struct migration *m, struct party *party)
{
	struct remotes order = { 0 };

	for (size_t i = party->pushes.count; i-- > 0;)
		VEC_ADD(m->arena, order, party->pushes.items[i]);
	VEC_EACH (struct remote *remote, party->remotes) {
		if (!order.count || remote->copy.has_moves ||
		    !remote->copy.arrivals.count)
			continue;
		if (write_late_undo(m, remote) < 0)
			return -1;
		VEC_ADD(m->arena, order, remote);
	}
	if (order.count > 1)
		runner_say(
			m->runner,
			"pushed; to undo it, before anyone applies, run these in this order:");
	for (size_t i = 0; i < order.count; i++)
		runner_say(
			m->runner, "%s %s",
			order.count > 1
				? " "
				: "pushed; to undo it, before anyone applies:",
			workspace_push_line(order.items[i]->workspace,
					    order.items[i]->undo,
					    i + 1 < order.count ? " &&" : ""));
	return 0;
}
