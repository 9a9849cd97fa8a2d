#include "migrate/push.h"

#include "migrate/copy.h"
#include "migrate/files.h"
#include "migrate/terraform.h"
#include "rewrite/write.h"

#include <time.h>
#include <unistd.h>

/* The usual .gitignore for Terraform covers both. */
#define BACKUP_END ".tfstate.backup"
#define UNDO_END ".undo.tfstate"

static int check_unchanged(struct migration *m, struct remote *remote)
{
	struct state now;
	int found = terraform_pull(m, remote, &now);

	if (found < 0)
		return -1;
	if (!found || state_serial(&now) != state_serial(&remote->pulled) ||
	    !states_are_equal(m->arena, &remote->pulled, &now))
		return error_refuse(
			m->err,
			"the state%s has changed since it was pulled; run this again",
			of_remote(m, remote));
	return 0;
}

static bool is_taken(struct migration *m, const char *stem, const char *end)
{
	return access(arena_printf(m->arena, "%s%s", stem, end), F_OK) == 0;
}

static const char *free_stem(struct migration *m, const struct remote *remote)
{
	char moment[sizeof("20000101T000000Z")];
	time_t now = time(NULL);
	const char *first, *stem;

	strftime(moment, sizeof(moment), "%Y%m%dT%H%M%SZ", gmtime(&now));
	first = stem = arena_printf(m->arena, "tfrekey-%s-%s",
				    remote->workspace, moment);
	for (unsigned n = 1;
	     is_taken(m, stem, BACKUP_END) || is_taken(m, stem, UNDO_END); n++)
		stem = arena_printf(m->arena, "%s-%u", first, n);
	return stem;
}

/* With the next serial it needs no -force, and is refused after any other write. */
static int offer_undo(struct migration *m, const struct remote *remote,
		      const char *stem, int64_t stored)
{
	const char *path = arena_printf(m->arena, "%s" UNDO_END, stem);
	struct buf text = { .arena = m->arena };

	state_write_serial(&text, &remote->pulled,
			   stored + (stored < INT64_MAX));
	if (file_write(path, buf_str(&text), WRITE_DURABLY, m->err) < 0)
		return -1;
	migration_say(m, "pushed; to undo it, before anyone applies: %s",
		      terraform_push_line(m, remote, path));
	return 0;
}

static int push_one(struct migration *m, struct remote *remote)
{
	const char *path = private_path(m->arena, "copy"),
		   *stem = free_stem(m, remote);
	struct call call = { .verb = VERB_PUSH, .must_finish = true };
	struct state now;
	int found;

	/* An empty state takes any push, so little may come between the check and that. */
	strings_add(m->arena, &call.arguments, path);
	migration_say(
		m, "checking that nobody has written to the state%s meanwhile",
		of_remote(m, remote));
	if (file_write(path, remote->copy.text, WRITE_NEW, m->err) < 0 ||
	    check_unchanged(m, remote) < 0 || signal_caught())
		return -1;
	remote->backup = arena_printf(m->arena, "%s" BACKUP_END, stem);
	if (file_write(remote->backup, remote->pulled.document.text,
		       WRITE_DURABLY, m->err) < 0)
		return -1;
	migration_say(m, "pushing; the backup is %s", remote->backup);
	remote->fate = MAYBE_PUSHED;
	if (terraform_call(m, remote, &call) != 0)
		return error_at(m->err, NULL, "the push%s failed",
				of_remote(m, remote));
	found = terraform_pull(m, remote, &now);
	if (found < 0)
		return -1;
	if (!found || state_serial(&now) <= state_serial(&remote->pulled) ||
	    !states_are_equal(m->arena, &remote->copy.state, &now))
		return error_at(m->err, NULL,
				"the state%s is not what was pushed",
				of_remote(m, remote));
	remote->fate = PUSHED;
	return offer_undo(m, remote, stem, state_serial(&now));
}

int push_all(struct migration *m)
{
	struct remote *all = m->remotes.items;
	size_t first = 0;

	while (first < m->remotes.count && !all[first].copy.has_moves)
		first++;
	/* The first is checked last, just before its push. */
	for (size_t i = first + 1; i < m->remotes.count; i++)
		if (all[i].copy.has_moves && check_unchanged(m, &all[i]) < 0)
			return -1;
	for (size_t i = first; i < m->remotes.count; i++)
		if (all[i].copy.has_moves && push_one(m, &all[i]) < 0)
			return -1;
	return 0;
}

const char *push_standing(struct migration *m)
{
	struct buf text = { .arena = m->arena }, pushed = text, left = text;

	for (size_t i = 0; i < m->remotes.count; i++) {
		const struct remote *remote = &m->remotes.items[i];
		struct buf *names = remote->fate == PUSHED ? &pushed : &left;

		if (remote->fate == MAYBE_PUSHED)
			buf_printf(
				&text,
				"workspace %s may have been pushed: see 'TF_WORKSPACE=%s %s state pull | tfstate-diff %s'",
				remote->workspace, remote->workspace,
				remote->directory->command, remote->backup);
		else if (remote->copy.has_moves)
			buf_printf(names, "%s%s", names->len ? "," : "",
				   remote->workspace);
	}
	if (!text.len && !pushed.len)
		return "nothing was pushed";
	if (pushed.len)
		buf_printf(&text, "%spushed: %s", text.len ? "; " : "",
			   buf_cstr(&pushed));
	if (left.len)
		buf_printf(
			&text,
			"; for the rest, run this again with --workspaces %s",
			buf_cstr(&left));
	return buf_cstr(&text);
}
