/*
 * party_rehearse() of migration.h: each root is planned against the others'
 * rehearsed outputs.
 */

#include "migrate/migration.h"

#include "migrate/outputs.h"
#include "terraform/remote_state.h"

/* One remote of the party, while its plans are made. */
struct member {
	const struct remote *remote;
	const struct state *state;
	struct rehearsal *rehearsal;
	struct stand_in outputs; /* what the others read of it */
	bool reads;		 /* its code may read another's outputs */
	bool is_stale; /* it has no plan against those as they are now */
	bool has_failed;
};

struct rehearser {
	struct migration *m;
	struct member *members;
	size_t count;
	bool refresh;
};

/*
 * Note the member's outputs as its plan shows them. If they differ from what
 * the other roots were planned against, those roots must be planned again.
 */
static void publish(struct rehearser *r, struct member *member,
		    const struct plan *plan)
{
	struct outputs outputs =
		outputs_after(r->m->arena, member->remote, member->state, plan);

	if (str_equal(outputs.text, member->outputs.outputs) &&
	    (outputs.unknown.ptr != NULL) == member->outputs.has_unknown)
		return;
	member->outputs =
		(struct stand_in){ member->remote->workspace, outputs.text,
				   .has_unknown = outputs.unknown.ptr != NULL };
	for (size_t i = 0; i < r->count; i++)
		r->members[i].is_stale |=
			r->members[i].reads && &r->members[i] != member;
}

/*
 * Plan a root against the other roots' outputs. If `is_quiet`, a failure is
 * only noted: the root may read an output of another that is not planned yet.
 */
static int plan_reader(struct rehearser *r, struct member *reader,
		       bool is_quiet)
{
	struct directory *directory = reader->remote->workspace->directory;
	struct error unheard = { .arena = r->m->arena }, *err = directory->err;
	struct stand_in **others =
		NEW(r->m->arena, struct stand_in *, r->count);
	size_t count = 0;

	for (size_t i = 0; i < r->count; i++)
		if (&r->members[i] != reader)
			others[count++] = &r->members[i].outputs;
	arena_release(&reader->rehearsal->arena);
	directory->err = is_quiet ? &unheard : err;
	directory->is_quiet = is_quiet;
	if (remote_states_redirect(directory, others, count) == 0)
		rehearse(reader->remote->workspace, reader->state, r->refresh,
			 reader->rehearsal);
	reader->has_failed = migration_wait(r->m) < 0 || directory->err->fault;
	reader->is_stale = false;
	directory->err = err;
	directory->is_quiet = false;
	if (!reader->has_failed)
		publish(r, reader, &reader->rehearsal->plan);
	return migration_wait(r->m);
}

/*
 * Only Terraform can tell which state a terraform_remote_state block reads, so
 * the order of the roots is not known beforehand. The roots that read no state
 * are planned first. The others are planned in rounds, each again whenever the
 * outputs of another root have changed. One that still fails at the end is
 * planned once more, to show its errors.
 */
static int plan_all(struct rehearser *r)
{
	size_t readers = 0;

	for (size_t i = 0; i < r->count; i++) {
		struct member *member = &r->members[i];

		member->reads = r->count > 1 &&
				remote_states_reset(
					member->remote->workspace->directory);
		readers += member->reads;
		*member->rehearsal = (struct rehearsal){ 0 };
		if (!member->reads)
			rehearse(member->remote->workspace, member->state,
				 r->refresh, member->rehearsal);
	}
	if (migration_wait(r->m) < 0)
		return -1;
	for (size_t i = 0; readers && i < r->count; i++)
		publish(r, &r->members[i],
			r->members[i].reads ? NULL
					    : &r->members[i].rehearsal->plan);
	/*
	 * Backwards, as the root that objects leave mostly reads the one that
	 * they go to.
	 */
	for (size_t step = r->count * r->count; step-- > 0;)
		if (r->members[step % r->count].is_stale &&
		    plan_reader(r, &r->members[step % r->count], readers > 1) <
			    0)
			return -1;
	for (size_t i = r->count; i-- > 0;)
		if ((r->members[i].has_failed || r->members[i].is_stale) &&
		    plan_reader(r, &r->members[i], false) < 0)
			return -1;
	return 0;
}

int party_rehearse(struct migration *m, const struct party *party,
		   const struct copy *copies, bool refresh,
		   struct rehearsal *rehearsals)
{
	struct rehearser r = { m, NEW(m->arena, struct member, party->count),
			       party->count, refresh };

	for (size_t i = 0; i < party->count; i++)
		r.members[i] =
			(struct member){ &party->remotes[i],
					 copies ? &copies[i].state
						: &party->remotes[i].copy.state,
					 .rehearsal = &rehearsals[i] };
	if (plan_all(&r) == 0)
		return 0;
	for (size_t i = 0; m->options->show_plan && i < party->count; i++)
		runner_relay(m->runner, rehearsals[i].shown);
	if (m->options->into.count && !m->err->hint)
		m->err->hint =
			"each directory needs the objects' providers in required_providers, and an init; "
			"a -var goes to every directory, so give one that only some declare as TF_VAR_name";
	return -1;
}
