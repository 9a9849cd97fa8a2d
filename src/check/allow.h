#ifndef TF_CHECK_ALLOW_H
#define TF_CHECK_ALLOW_H

#include "addr/selector.h"
#include "base/map.h"
#include "base/vec.h"

/* What --allow names. */
enum kind {
	KIND_CREATE,
	KIND_UPDATE,
	KIND_REPLACE,
	KIND_DESTROY,
	KIND_IMPORT,
	KIND_FORGET,
	KIND_OUTPUT,
	KIND_CROSSED,
	KIND_INVOKE,
	KIND_ASSUMED, /* of a move, and not of a plan */
	KINDS
};

/* Sets of kinds, with a bit for each. */
#define ALL_KINDS ((1U << KINDS) - 1)
#define PLAN_KINDS (ALL_KINDS & ~(1U << KIND_ASSUMED))

const char *kind_name(enum kind kind);

struct allowance {
	unsigned kinds;
	const struct selector *selector; /* NULL for everywhere */
	const struct allowance *next;
};

/* Zeroed, it allows nothing. */
struct allowances {
	/* Those whose selector spells a block are filed under it. */
	struct map by_block;
	const struct allowance *others;
	const struct map *doomed; /* NULL, or addresses that may be destroyed */
	/* A bit for each action of plan.h that an output may have, if its value is known. */
	unsigned output_actions;
	bool any_change; /* even of a plan that leaves objects out */
};

/*
 * Add a `KIND[,KIND]...[:SELECTOR]`, whose kinds must be among `known`. It points
 * into `text`, which must last.
 */
int allowances_add(struct arena *arena, struct allowances *allowances,
		   struct str text, unsigned known, struct error *err);

/* Whether --allow assumed covers either end of a move. `to` may be NULL. */
bool is_assumption_allowed(const struct allowances *allowances,
			   struct arena *scratch, const struct addr *from,
			   const struct addr *to);

/* An output's address is that of a resource of the type "output". */
bool is_allowed(const struct allowances *allowances, struct arena *scratch,
		enum kind kind, const struct addr *addr);

#endif
