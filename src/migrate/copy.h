#ifndef TF_MIGRATE_COPY_H
#define TF_MIGRATE_COPY_H

#include "base/rope.h"
#include "diff/survey.h"
#include "migrate/migration.h"

/* Making the copies of states, and checking them. A copy lives in `arena`. */

/* Make `copy` the state with the relocation applied. */
int copy_make(struct migration *m, struct arena *arena,
	      const struct relocation *relocation, struct copy *copy);

/* Give `copy` the state that `text` is. */
int copy_read(struct migration *m, struct arena *arena, struct str text,
	      struct copy *copy);

/*
 * Refuse unless the states differ only as was asked, as tfstate-diff --pushable
 * does.
 */
int copies_check(struct migration *m, struct arena *arena,
		 const struct compared *compared, size_t count);

/*
 * Whether two states have the same objects and outputs, in any order. With
 * `in_lineage_too`, their lineages must be equal as well.
 */
bool states_are_equal(struct arena *arena, const struct state *a,
		      const struct state *b, bool in_lineage_too);

/* Whether their lineages and their serials are equal too. */
bool states_are_one(struct arena *arena, const struct state *a,
		    const struct state *b);

/*
 * In transfer.c. Make and check a copy for each remote of the party, by its
 * records, which lead from the pulled states. A transfer whose object is at its
 * target already, as after an interrupted run, only takes it out of its source.
 */
int party_make_copies(struct migration *m, struct arena *arena,
		      const struct party *party);

/* The same for the copies that are pushed, with their doomed objects. */
int party_settle(struct migration *m, struct party *party);

/*
 * Whether `copy`, of another state, stands for the same objects as `instance`.
 */
bool is_copy_of(struct arena *scratch, const struct state *state,
		const struct instance *instance, const struct instance *copy);

/*
 * In outputs.c. Another root can read an output only from the state. So the
 * pushed state gets what its plan shows.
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
 * The outputs of the remote's copy as its plan, which may be NULL, would
 * leave them. One keeps its old value while the plan changes objects, as the
 * new may not be true yet.
 */
struct outputs outputs_after(struct arena *arena, const struct remote *remote,
			     const struct plan *plan);

/* Give each copy of the party those of its rehearsal. */
int outputs_add_to_copies(struct migration *m, const struct party *party);

#endif
