/*
 * Pushes the copies so that no object is ever in no state, and nobody's write
 * is lost. No lock can be held from a pull to a push, so each state is pulled
 * and compared just before its push, and again just after it.
 */

#include "migrate/push.h"

#include "base/file.h"
#include "migrate/copy.h"

/*
 * Whether every state that gets objects from this one is ahead of it in the
 * order.
 */
static bool is_ready(const struct remote *remote)
{
	VEC_EACH (const struct remote *destination, remote->copy.destinations)
		if (!destination->is_ordered && destination->copy.has_moves)
			return false;
	return true;
}

int pushes_order(struct migration *m, struct party *party)
{
	for (size_t round = 0; round < party->remotes.count; round++) {
		VEC_EACH (struct remote *remote, party->remotes) {
			if (remote->is_ordered || !is_ready(remote))
				continue;
			remote->is_ordered = true;
			if (remote->copy.has_moves)
				VEC_ADD(m->arena, party->pushes, remote);
		}
	}
	VEC_EACH (const struct remote *remote, party->remotes)
		if (!remote->is_ordered)
			return error_refuse(
				m->err,
				"these states would give objects to each other, so whichever is pushed first, some would "
				"be in neither; move those of one direction first, by a rule and with --allow");
	return 0;
}

static int pull_now(struct migration *m, struct remote *remote,
		    struct state *state, bool must_finish)
{
	workspace_pull(remote->workspace, state, must_finish);
	return runner_wait(m->runner) < 0 && !must_finish
		       ? -1
		       : error_status(m->err);
}

static int check_unchanged(struct migration *m, struct remote *remote)
{
	const struct state *known =
		remote->fate == PUSHED ? &remote->stored : &remote->pulled;
	struct state now;

	if (pull_now(m, remote, &now, false) < 0)
		return -1;
	if ((state_is_blank(&now) && state_is_blank(known)) ||
	    states_are_one(m->arena, known, &now))
		return 0;
	return error_refuse(
		m->err,
		"the state%s has changed since it was %s; run this again",
		remote->workspace->label,
		remote->fate == PUSHED ? "pushed" : "pulled");
}

static int push_file(struct remote *remote, const char *path)
{
	remote->fate = MAYBE_PUSHED;
	return workspace_push(remote->workspace, path);
}

static int push_one(struct migration *m, struct remote *remote)
{
	const char *path = private_path(m->arena, "copy");
	bool is_new = state_is_blank(&remote->pulled);

	/*
	 * Terraform accepts any push over an empty state, whatever its serial.
	 * So do as little as possible between this check and the push.
	 */
	runner_say(m->runner,
		   "checking that nobody has written to the state%s meanwhile",
		   remote->workspace->label);
	if (file_write(path, remote->copy.state.document.text, WRITE_NEW,
		       m->err) < 0 ||
	    check_unchanged(m, remote) < 0 || signal_caught() ||
	    undo_name_files(m, remote) < 0 ||
	    (!is_new && file_write(at_home(m, remote, remote->backup),
				   remote->pulled.document.text, WRITE_DURABLY,
				   m->err) < 0))
		return -1;
	if (is_new)
		runner_say(m->runner, "pushing the first state%s",
			   remote->workspace->label);
	else
		runner_say(m->runner, "pushing; the backup is %s",
			   at_home(m, remote, remote->backup));
	if (push_file(remote, path) < 0 ||
	    pull_now(m, remote, &remote->stored, true) < 0)
		return -1;
	/* Some backends give a first state a lineage of their own. */
	if (state_serial(&remote->stored) <= state_serial(&remote->pulled) ||
	    !states_are_equal(m->arena, &remote->copy.state, &remote->stored,
			      !is_new))
		return error_at(
			m->err, NULL,
			"the state%s is not what was pushed, so someone may have written to it just now; "
			"compare it with the backup",
			remote->workspace->label);
	remote->fate = PUSHED;
	return undo_write(m, remote);
}

/*
 * After the source is pushed, check that the destination still has the objects.
 * Someone else's write that took no lock may have replaced that state just
 * after our push. If so, push the source's undo, so that the objects are in
 * some state again.
 */
static int check_arrivals(struct migration *m, struct remote *source,
			  struct remote *destination)
{
	struct state now;

	if (pull_now(m, destination, &now, true) < 0)
		return -1;
	VEC_EACH_PTR (const struct addr *addr, destination->copy.arrivals) {
		if (addr->mode != MODE_MANAGED ||
		    state_find_instance(&now, addr))
			continue;
		destination->fate = NOT_PUSHED;
		error_refuse(
			m->err,
			"someone has written to the state%s, and %s is no longer there",
			destination->workspace->label,
			addr_text(m->arena, addr));
		runner_say(m->runner,
			   "putting the objects back into the state%s",
			   source->workspace->label);
		if (push_file(source,
			      path_absolute(m->arena, at_home(m, source,
							      source->undo))) ==
		    0)
			source->fate = NOT_PUSHED;
		else
			error_at(
				m->err, NULL,
				"that object is now in no state; merge it back from %s, with tfstate-extract and tfstate-merge",
				at_home(m, source, source->backup));
		return -1;
	}
	return 0;
}

/* Check the destinations before and after pushing the source. */
static int push_in_party(struct migration *m, struct remote *remote)
{
	VEC_EACH (struct remote *destination, remote->copy.destinations)
		if (check_unchanged(m, destination) < 0)
			return -1;
	if (push_one(m, remote) < 0)
		return -1;
	VEC_EACH (struct remote *destination, remote->copy.destinations)
		if (check_arrivals(m, remote, destination) < 0)
			return -1;
	return 0;
}

int push_all(struct migration *m)
{
	bool is_first = true;
	size_t pushed = 0;

	/*
	 * Check every state before any is pushed. The first one needs no check
	 * here, as push_one() checks it next.
	 */
	VEC_EACH (const struct party *party, m->parties) {
		VEC_EACH (struct remote *remote, party->pushes) {
			if (!is_first && check_unchanged(m, remote) < 0)
				return -1;
			is_first = false;
		}
	}
	VEC_EACH (struct party *party, m->parties) {
		VEC_EACH (struct remote *remote, party->pushes)
			if (push_in_party(m, remote) < 0)
				return -1;
		if (undo_offer(m, party) < 0)
			return -1;
		pushed += party->pushes.count > 0;
	}
	if (pushed > 1)
		runner_say(
			m->runner,
			"%zu workspaces were pushed; each has its own undo, above",
			pushed);
	return 0;
}
