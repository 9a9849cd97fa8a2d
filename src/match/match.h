/*
 * The matcher: which object that a plan destroys is really one that the plan
 * creates at another address. tfplan-match(1) describes its rules and doubts.
 */
#ifndef TF_MATCH_H
#define TF_MATCH_H

#include "base/vec.h"
#include "plan/plan.h"
#include "record/several.h"

/* An attribute to leave out of all comparisons. */
struct ignored {
	struct str text;
	struct str type; /* absent for every type */
	/* Hashes of the path: in disk.0.size, 0 is an index, or else a name. */
	uint64_t path, as_names;
};

/* --retype FROM=TO */
struct retyping {
	struct str from, to;
};

struct match_options {
	VEC(struct retyping) retypings;
	VEC(struct ignored) ignored;
	/* Moves that the planned state has had, or NULL. */
	const struct changes *made;
	bool exact; /* pair nothing whose known values differ */
	bool sure;  /* leave assumed moves out */
	bool guess; /* also pair by weak evidence */
	/*
	 * Write one record for a module instance or resource that moves whole.
	 */
	bool collapse;
};

/* The doubt of a pair that rests only on assumed pairs. */
#define DOUBT_OF_A_FOLLOWER "It follows from no pair that is sure."

struct match_totals {
	size_t moves, assumed;
	/* The old objects that are left, and those of them that are destroyed. */
	size_t unmatched, doomed;
};

/*
 * Pair what the plan would destroy with what it would create. The records live
 * in `arena`, and do not point into the plan. Refuses a plan that failed.
 */
int match_as_records(struct arena *arena, const struct plan *plan,
		     const struct match_options *options,
		     struct changes *records, struct match_totals *totals,
		     struct error *err);

/* The same across one plan for each name, with transfers between them. */
int match_across(struct arena *arena, const struct plan *plans,
		 const struct state_names *names,
		 const struct match_options *options, struct changes *records,
		 struct match_totals *totals, struct error *err);

/* Append the records as JSON Lines. */
void match_write(struct buf *out, const struct changes *records);

#endif
