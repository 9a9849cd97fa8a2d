#ifndef TF_REWRITE_REGROUP_H
#define TF_REWRITE_REGROUP_H

#include "base/vec.h"
#include "rewrite/providers.h"

struct placed_object {
	const struct object *object;
	const struct key *key;
};

/* A member of a merged entry that is no part of Terraform's format. */
struct extra_member {
	const struct outline *outline;
	const struct outline_field *field;
};

/* One item of "resources" in the new state. */
struct group {
	struct addr addr;
	const struct entry *header; /* lends its other members and its layout */
	VEC(struct placed_object) objects;
	VEC(struct extra_member) extras;
	unsigned key_kinds; /* a bit for each */
	bool rebuilt;	    /* instances left it, or came to it */
	bool had_each;
	bool moves; /* its first object, or its empty entry, comes from elsewhere */
};

VEC_TYPE(groups, struct group *);

/*
 * Gather the objects into their new resources, in the order that Terraform
 * writes. Refuse a merge that would lose a provider or an unknown member, and
 * warn of mixed kinds of key. A `dry_run` only warns of two configurations of
 * one provider, which moved blocks can merge.
 */
int regroup(struct arena *arena, const struct relocation *relocation,
	    struct provider_renames *providers, bool dry_run,
	    struct groups *groups, struct error *err);

#endif
