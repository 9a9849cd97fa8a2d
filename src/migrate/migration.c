/* Small helpers of migration.h, which all the steps share. */

#include "migrate/migration.h"

#include "migrate/copy.h"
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

const char *remote_name(const struct remote *remote)
{
	const char *home = remote->workspace->directory->home;

	return remote->name ? remote->name : home ? home : "this directory";
}

bool party_has_moves(const struct party *party)
{
	for (size_t i = 0; i < party->count; i++)
		if (party->remotes[i].copy.has_moves)
			return true;
	return false;
}

int party_check_distinct(struct migration *m, const struct party *party)
{
	for (size_t i = 0; i < party->count * party->count; i++) {
		const struct remote *a = &party->remotes[i / party->count],
				    *b = &party->remotes[i % party->count];

		if (a < b && !state_is_blank(&a->pulled) &&
		    state_serial(&a->pulled) == state_serial(&b->pulled) &&
		    states_are_equal(m->arena, &a->pulled, &b->pulled, true))
			return error_refuse(
				m->err,
				"%s and %s have the same state; give each a backend, or a key in it, of its own, "
				"and let a new one start empty",
				remote_name(a), remote_name(b));
	}
	return 0;
}
