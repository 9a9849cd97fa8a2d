#ifndef TF_CHECK_H
#define TF_CHECK_H

#include "check/allow.h"
#include "check/effects.h"

/* One thing that a plan does besides moving objects. */
struct finding {
	const struct effect *effect;
	enum kind kind;
	struct paths changed;
	bool is_offence; /* nothing allows it */
	bool is_pending; /* for compare.h: the other plan has it too */
};

struct findings {
	VEC(struct finding);
	size_t offences, moves;
	struct effects effects; /* all that the plan has, even what it keeps */
};

/* Refuses a plan that failed, or that leaves objects out. */
int check_plan(struct arena *arena, const struct plan *plan,
	       const struct allowances *allowances, struct findings *findings,
	       struct error *err);

/* Append a record for each offence. */
void findings_write_records(struct buf *out, const struct findings *findings);

/* A line for people, such as `t.a will be updated in-place (input.name)`. */
const char *finding_text(struct arena *arena, const struct finding *finding);

/* Such as `2 updates, 1 destroy`: the offences, or else what is allowed. */
const char *findings_totals(struct arena *arena,
			    const struct findings *findings, bool of_offences);

/* Whether an offence is the mark of a wrong key. */
bool any_is_crossed(const struct findings *findings);

#endif
