#ifndef TF_MIGRATE_OUTPUTS_H
#define TF_MIGRATE_OUTPUTS_H

#include "migrate/migration.h"

/*
 * Another root can read an output only from the state. So the pushed state gets
 * what its plan shows.
 */

struct outputs {
	struct str text;  /* a JSON object, as a state has it */
	bool has_changed; /* from those of the state */
	/*
	 * A new one that is left out, since only an apply will know it; or
	 * absent.
	 */
	struct str unknown;
};

/*
 * The outputs of a copy of the remote as its plan, which may be NULL, would
 * leave them. One keeps its old value while the plan changes objects, as the
 * new may not be true yet.
 */
struct outputs outputs_after(struct arena *arena, const struct remote *remote,
			     const struct state *state,
			     const struct plan *plan);

/* Give them to each copy of the party. */
int outputs_add_to_copies(struct migration *m, struct party *party,
			  const struct rehearsal *rehearsals);

#endif
