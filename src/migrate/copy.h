#ifndef TF_MIGRATE_COPY_H
#define TF_MIGRATE_COPY_H

#include "base/rope.h"
#include "diff/survey.h"
#include "migrate/migration.h"

/* Making one copy, and checking those of a party. A copy lives in `arena`. */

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

#endif
