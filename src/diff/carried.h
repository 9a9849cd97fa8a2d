#ifndef TF_DIFF_CARRIED_H
#define TF_DIFF_CARRIED_H

#include "base/vec.h"
#include "diff/departures.h"

/*
 * What an old list of dependencies must be in the new state. This is worked out
 * from the pairing alone, and shares no code with src/rewrite, which writes
 * such lists.
 */

/*
 * A resource or a module call, as an absolute address such as
 * module.app.aws_vpc.main. There is one `struct name` for each text, so
 * pointers can be compared.
 */
struct name {
	struct str text;
	/* Its `module` is NULL if the text is not an address. */
	struct addr addr;
	/* Counted from 0, in the order in which the names were made. */
	size_t number;
};

VEC_TYPE(names, const struct name *);

/* One name that a new list must have, and what may stand in for that name. */
struct want {
	const struct name *name;
	/* Set if the old name referred to some object of the old state. */
	bool has_object;
	/*
	 * Set if that object is one of several identical ones: their set, as
	 * identical_of() gives it. The block of any of them would do.
	 */
	const void *identical;
	/*
	 * If the old name referred to no object, but is inside a module
	 * instance that the old state has: that name, and that module instance.
	 */
	const struct name *absent;
	const struct state_module *module;
};

VEC_TYPE(wants, struct want);

/* All the names, and what each referred to in the old state. */
struct catalog {
	struct arena *arena;
	const struct pairing *pairing;
	struct departures *departures;
	struct map names; /* from text to `struct name` */
	/* From a module instance and a name to `struct meaning`. */
	struct map meanings;
	/*
	 * The pairs of a new block and an identical set that has a member in
	 * that block.
	 */
	struct map identical;
	struct buf text;
};

struct catalog *catalog_new(struct arena *arena, const struct pairing *pairing);

/* The name of the block that `addr` comes from. */
const struct name *block_name(struct catalog *c, const struct addr *addr);

/*
 * The names in an object's list `id`, which is OBJECT_DEPENDENCIES or
 * OBJECT_DEPENDS_ON. The relative names of depends_on are made absolute.
 */
struct names names_listed(struct catalog *c, struct arena *scratch,
			  const struct object *object, uint32_t id);

/* What the list `id` of `before` must become, if that object is now `after`. */
struct wants wanted_names(struct catalog *c, struct arena *scratch,
			  const struct object *before,
			  const struct object *after, uint32_t id);

/*
 * Whether `other` would do as well as the wanted name, because the pairing
 * cannot tell which of the two is right.
 */
bool may_stand_in(struct catalog *c, const struct want *want,
		  const struct name *other);

/*
 * Whether several names at once may stand in for `want`: it refers to no
 * object, and its module may have gone to several places.
 */
bool may_be_split(const struct catalog *c, const struct want *want);

#endif
