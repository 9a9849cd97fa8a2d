#ifndef TF_MATCH_H
#define TF_MATCH_H

#include "base/vec.h"
#include "plan/plan.h"

/* An attribute to leave out of all comparisons. */
struct ignored {
	struct str text;
	struct str type; /* absent for every type */
	/* Hashes of the path: in disk.0.size, 0 is an index, or else a name. */
	uint64_t path, as_names;
	bool is_used; /* set by match_plan() */
};

struct match_options {
	VEC(struct ignored) ignored;
	bool exact; /* pair nothing whose known values differ */
};

/* Add a `[TYPE:]PATH`. An error points into `text`, which must last. */
int match_ignore(struct arena *arena, struct match_options *options,
		 struct str text, struct error *err);

/*
 * Pair what the plan would destroy with what it would create, and append the
 * records. Returns how many old objects are left unmatched.
 */
size_t match_plan(struct buf *out, const struct plan *plan,
		  const struct match_options *options);

#endif
