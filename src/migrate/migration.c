#include "migrate/migration.h"

#include "terraform/private.h"

const char *of_party(struct migration *m, const struct party *party)
{
	return m->parties.count > 1
		       ? arena_printf(m->arena, " of workspace %s",
				      party->remotes->workspace->name)
		       : "";
}

int migration_wait(struct migration *m)
{
	return runner_wait(m->runner) < 0 ? -1 : error_status(m->err);
}

int party_rehearse(struct migration *m, const struct party *party,
		   const struct copy *copies, bool refresh,
		   struct rehearsal *rehearsals)
{
	for (size_t i = 0; i < party->count; i++)
		rehearse(party->remotes[i].workspace,
			 copies ? &copies[i].state
				: &party->remotes[i].copy.state,
			 refresh, &rehearsals[i]);
	if (migration_wait(m) == 0)
		return 0;
	for (size_t i = 0; m->options->show_plan && i < party->count; i++)
		runner_relay(m->runner, rehearsals[i].shown);
	if (party->count > 1 && !m->err->hint)
		m->err->hint =
			"each directory needs the objects' providers in required_providers, and an init; "
			"a -var goes to every directory, so give one that only some declare as TF_VAR_name";
	return -1;
}

const char *remote_name(const struct remote *remote)
{
	return remote->workspace->directory->home
		       ? remote->workspace->directory->home
		       : "this directory";
}

bool party_has_moves(const struct party *party)
{
	for (size_t i = 0; i < party->count; i++)
		if (party->remotes[i].copy.has_moves)
			return true;
	return false;
}
