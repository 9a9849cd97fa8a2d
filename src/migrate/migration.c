/* Small helpers of migration.h, which all the steps share. */

#include "migrate/migration.h"

#include "base/path.h"
#include "migrate/copy.h"

struct party *party_add(struct migration *m)
{
	struct party *party = NEW(m->arena, struct party, 1);

	VEC_ADD(m->arena, m->parties, party);
	return party;
}

void party_add_remote(struct migration *m, struct party *party,
		      struct remote *remote)
{
	remote->doomed.arena = m->arena;
	VEC_ADD(m->arena, party->remotes, remote);
	VEC_ADD(m->arena, m->remotes, remote);
}

const char *party_workspace(const struct party *party)
{
	return party->remotes.items[0]->workspace->name;
}

const char *of_party(struct migration *m, const struct party *party)
{
	return m->parties.count > 1 ? arena_printf(m->arena, " of workspace %s",
						   party_workspace(party))
				    : "";
}

int migration_wait(struct migration *m)
{
	return runner_wait(m->runner) < 0 ? -1 : error_status(m->err);
}

const char *remote_name(const struct remote *remote)
{
	const char *home = remote->workspace->directory->home;

	return remote->name ? remote->name : path_label(home);
}

bool party_has_moves(const struct party *party)
{
	VEC_EACH (const struct remote *remote, party->remotes)
		if (remote->copy.has_moves)
			return true;
	return false;
}

struct plan *party_plans(struct arena *arena, const struct party *party)
{
	struct plan *plans = NEW(arena, struct plan, party->remotes.count);

	for (size_t i = 0; i < party->remotes.count; i++)
		plans[i] = party->remotes.items[i]->rehearsal.plan;
	return plans;
}

int party_check_distinct(struct migration *m, const struct party *party)
{
	VEC_EACH (const struct remote *a, party->remotes) {
		VEC_EACH (const struct remote *b, party->remotes)
			if (a != b && !state_is_blank(&a->pulled) &&
			    states_are_one(m->arena, &a->pulled, &b->pulled))
				return error_refuse(
					m->err,
					"%s and %s have the same state; give each a backend, or a key in it, of its own, "
					"and let a new one start empty",
					remote_name(a), remote_name(b));
	}
	return 0;
}
