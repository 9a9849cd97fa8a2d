#ifndef TF_CHECK_H
#define TF_CHECK_H

#include "check/allow.h"
#include "check/effects.h"

/*
 * tfplan-check: finds what a plan does besides moving objects. Each such thing
 * is a "finding", and an "offence" if no allowance covers it.
 */

/* One thing that a plan does besides moving objects. */
struct finding {
	const struct effect *effect;
	enum kind kind;
	/* The attributes that change or, for KIND_CROSSED, that are crossed. */
	struct paths changed;
	bool is_offence;
	/* Set by plans_compare() if the other plan has the same change. */
	bool is_pending;
};

struct findings {
	VEC(struct finding);
	size_t offences, moves;
	/* Everything in the plan, even the objects that do not change. */
	struct effects effects;
};

/*
 * Fill in `findings`. Offences are no error. Refuses a plan that failed and,
 * without `any_change`, one that leaves objects out.
 */
int check_plan(struct arena *arena, const struct plan *plan,
	       const struct allowances *allowances, struct findings *findings,
	       struct error *err);

/*
 * For a plan whose exit status is not known: refuse if it may have failed in a
 * resource that it would create, unless that creation is allowed.
 */
int check_all_planned(struct arena *arena, const struct plan *plan,
		      const struct allowances *allowances, struct error *err);

/* Append a record for each offence. */
void findings_write_records(struct buf *out, const struct findings *findings);

/* A line for people, such as `t.a will be updated in-place (input.name)`. */
const char *finding_text(struct arena *arena, const struct finding *finding);

/*
 * Such as `2 updates, 1 destroy`, for the offences or for the other findings.
 */
const char *findings_totals(struct arena *arena,
			    const struct findings *findings, bool of_offences);

/* Whether any offence is of KIND_CROSSED, which points to a wrong key. */
bool any_is_crossed(const struct findings *findings);

#endif
