/*
 * party_rehearse() of migration.h: each root is planned against the others'
 * rehearsed outputs.
 */

#include "migrate/migration.h"

#include "migrate/copy.h"

/*
 * Note the remote's outputs as its plan shows them. If they differ from what
 * the other roots were planned against, those roots must be planned again.
 */
static void publish(struct migration *m, const struct party *party,
		    struct remote *remote, const struct plan *plan)
{
	struct outputs outputs = outputs_after(m->arena, remote, plan);
	struct stand_in *known = &remote->turn.outputs,
			now = { remote->workspace, outputs.text,
				.has_unknown = outputs.unknown.ptr != NULL };

	if (str_equal(now.outputs, known->outputs) &&
	    now.has_unknown == known->has_unknown)
		return;
	*known = now;
	VEC_EACH (struct remote *other, party->remotes)
		other->turn.is_stale |= other->turn.reads && other != remote;
}

/*
 * Plan a root against the other roots' outputs. If `is_quiet`, a failure is
 * only noted: the root may read an output of another that is not planned yet.
 */
static int plan_reader(struct migration *m, const struct party *party,
		       struct remote *reader, bool refresh, bool is_quiet)
{
	struct directory *directory = reader->workspace->directory;
	struct error unheard = { .arena = m->arena }, *err = directory->err;
	struct stand_ins others = { 0 };

	VEC_EACH (struct remote *other, party->remotes)
		if (other != reader)
			VEC_ADD(m->arena, others, &other->turn.outputs);
	arena_release(&reader->rehearsal.arena);
	directory->err = is_quiet ? &unheard : err;
	directory->is_quiet = is_quiet;
	if (remote_states_redirect(directory, &others) == 0)
		rehearse(reader->workspace, &reader->copy.state, refresh,
			 &reader->rehearsal);
	reader->turn.has_failed =
		migration_wait(m) < 0 || directory->err->fault;
	reader->turn.is_stale = false;
	directory->err = err;
	directory->is_quiet = false;
	if (!reader->turn.has_failed)
		publish(m, party, reader, &reader->rehearsal.plan);
	return migration_wait(m);
}

/*
 * Only Terraform can tell which state a terraform_remote_state block reads, so
 * the order of the roots is not known beforehand. The roots that read no state
 * are planned first. The others are planned in rounds, each again whenever the
 * outputs of another root have changed. One that still fails at the end is
 * planned once more, to show its errors.
 */
static int plan_all(struct migration *m, const struct party *party,
		    bool refresh)
{
	struct remote *const *remotes = party->remotes.items;
	size_t count = party->remotes.count, readers = 0;

	VEC_EACH (struct remote *remote, party->remotes) {
		bool reads = count > 1 &&
			     remote_states_reset(remote->workspace->directory);

		readers += reads;
		remote->turn = (struct turn){ .reads = reads };
		remote->rehearsal = (struct rehearsal){ 0 };
		if (!reads)
			rehearse(remote->workspace, &remote->copy.state,
				 refresh, &remote->rehearsal);
	}
	if (migration_wait(m) < 0)
		return -1;
	for (size_t i = 0; readers && i < count; i++)
		publish(m, party, remotes[i],
			remotes[i]->turn.reads ? NULL
					       : &remotes[i]->rehearsal.plan);
	/*
	 * Backwards, as the root that objects leave mostly reads the one that
	 * they go to.
	 */
	for (size_t step = count * count; step-- > 0;)
		if (remotes[step % count]->turn.is_stale &&
		    plan_reader(m, party, remotes[step % count], refresh,
				readers > 1) < 0)
			return -1;
	for (size_t i = count; i-- > 0;)
		if ((remotes[i]->turn.has_failed ||
		     remotes[i]->turn.is_stale) &&
		    plan_reader(m, party, remotes[i], refresh, false) < 0)
			return -1;
	return 0;
}

int party_rehearse(struct migration *m, const struct party *party, bool refresh)
{
	if (plan_all(m, party, refresh) == 0)
		return 0;
	VEC_EACH (const struct remote *remote, party->remotes)
		if (m->options->show_plan)
			runner_relay(m->runner, remote->rehearsal.shown);
	if (m->options->places.count > 1 && !m->err->hint)
		m->err->hint =
			"each directory needs the objects' providers in required_providers, and an init; "
			"a -var goes to every directory, so give one that only some declare as TF_VAR_name";
	return -1;
}
