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
	PLAN_KINDS,
	KIND_ASSUMED = PLAN_KINDS, /* of a move, and so only for a migration */
	ALL_KINDS
};

const char *kind_name(enum kind kind);

/* Zeroed, it allows nothing. */
struct allowances {
	VEC(struct allowance) list;
	const struct map *doomed; /* NULL, or addresses that may be destroyed */
	bool any_change;	  /* even of a plan that leaves objects out */
};

struct allowance {
	unsigned kinds;			 /* a bit for each */
	const struct selector *selector; /* NULL for everywhere */
};

/*
 * Add a `KIND[,KIND]...[:SELECTOR]`, of the kinds before `end`. It points into
 * `text`, which must last.
 */
int allowances_add(struct arena *arena, struct allowances *allowances,
		   struct str text, enum kind end, struct error *err);

/* An output's address is that of a resource of the type "output". */
bool is_allowed(const struct allowances *allowances, struct arena *scratch,
		enum kind kind, const struct addr *addr);

#endif
