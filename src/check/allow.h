#ifndef TF_CHECK_ALLOW_H
#define TF_CHECK_ALLOW_H

#include "addr/selector.h"
#include "base/map.h"
#include "base/vec.h"

/*
 * The option --allow: which changes a plan may have and still pass the check.
 */

/* The kinds of change that --allow names. */
enum kind {
	KIND_CREATE,
	KIND_UPDATE,
	KIND_REPLACE,
	KIND_DESTROY,
	KIND_IMPORT,
	KIND_FORGET,
	KIND_OUTPUT,
	/* An object gets a value that another had; see crossed.c. */
	KIND_CROSSED,
	KIND_INVOKE,
	/* A move about which the matcher has a doubt. No plan has this kind. */
	KIND_ASSUMED,
	KINDS
};

/* Sets of kinds, with a bit for each. */
#define ALL_KINDS ((1U << KINDS) - 1)
#define PLAN_KINDS (ALL_KINDS & ~(1U << KIND_ASSUMED))

const char *kind_name(enum kind kind);

/* One --allow. */
struct allowance {
	unsigned kinds;
	const struct selector *selector; /* NULL for everywhere */
	const struct allowance *next;
};

/* All that is allowed. Zeroed, it allows nothing. */
struct allowances {
	/* Lists of the allowances whose selector has no wildcard, by block. */
	struct map by_block;
	/* The list of all other allowances. */
	const struct allowance *others;
	/* NULL, or the printed addresses of objects that may be destroyed. */
	const struct map *doomed;
	/*
	 * A bit for each `enum action` of plan/plan.h that is allowed for any
	 * output whose new value is known.
	 */
	unsigned output_actions;
	/*
	 * --allow-changes: accept any change, and a plan that leaves objects
	 * out.
	 */
	bool any_change;
};

/*
 * Parse `KIND[,KIND]...[:SELECTOR]` and add it. The kinds must be in the set
 * `known`. The allowance points into `text`, which must outlive it.
 */
int allowances_add(struct arena *arena, struct allowances *allowances,
		   struct str text, unsigned known, struct error *err);

/* Whether --allow assumed covers either end of a move. `to` may be NULL. */
bool is_assumption_allowed(const struct allowances *allowances,
			   struct arena *scratch, const struct addr *from,
			   const struct addr *to);

/*
 * Whether that kind of change is allowed at `addr`. For an output, give the
 * address of a resource of the type "output".
 */
bool is_allowed(const struct allowances *allowances, struct arena *scratch,
		enum kind kind, const struct addr *addr);

#endif
