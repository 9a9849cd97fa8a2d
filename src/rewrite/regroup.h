#ifndef TF_REWRITE_REGROUP_H
#define TF_REWRITE_REGROUP_H

#include "base/vec.h"
#include "rewrite/providers.h"

/*
 * Sorts the objects into the items of "resources" that the new state will have.
 */

/* An object, and its new key. */
struct placed_object {
	const struct object *object;
	const struct key *key;
};

/* A member of an old entry that is no part of Terraform's format. */
struct extra_member {
	const struct outline *outline;
	const struct outline_field *field;
};

/* One item of "resources" in the new state. */
struct group {
	struct addr addr;
	/* The old entry whose layout and other members this one copies. */
	const struct entry *header;
	VEC(struct placed_object) objects;
	/* The unknown members of the other entries that are merged into it. */
	VEC(struct extra_member) extras;
	/* A bit for each `enum key_kind` among its objects. */
	unsigned key_kinds;
	bool rebuilt; /* instances left it, or came to it */
	/* One of its old entries had the "each" member of Terraform 0.12. */
	bool had_each;
	/* Its first object moves or, if it has none, its module does. */
	bool moves;
};

VEC_TYPE(groups, struct group *);

/*
 * Gather the objects into their new resources, in the order in which Terraform
 * writes them. Refuse to merge entries if a provider or an unknown member would
 * be lost, and warn of mixed kinds of key. For two configurations of one
 * provider, a `dry_run` only warns, since moved blocks can merge those.
 */
int regroup(struct arena *arena, const struct relocation *relocation,
	    struct provider_renames *providers, bool dry_run,
	    struct groups *groups, struct error *err);

#endif
