#ifndef TF_DIFF_CARRIED_H
#define TF_DIFF_CARRIED_H

#include "base/vec.h"
#include "diff/departures.h"

/*
 * What an old list of dependencies must be in the new state. This is worked out
 * from the pairs, and shares nothing with the code that rewrites such lists.
 */

/* A resource or a module, as an absolute address. There is one for each text. */
struct name {
	struct str text;
	struct addr addr; /* without a module if the text is no address */
	size_t number;	  /* in the order in which they were made */
};

VEC_TYPE(names, const struct name *);

/* One name that a new list must have, and what may stand in for it. */
struct due {
	const struct name *name;
	bool is_held;	   /* it names some object of the state */
	const void *twins; /* it holds one of these; so may another */
	/* If the old name was in no state: that, and the module it follows. */
	const struct name *absent;
	const struct state_module *module;
};

VEC_TYPE(dues, struct due);

struct carrier {
	struct arena *arena;
	const struct pairing *pairing;
	struct departures *departures;
	struct map names, sights, twins;
	struct buf text;
};

struct carrier *carrier_new(struct arena *arena, const struct pairing *pairing);

/* The name of the block that `addr` comes from. */
const struct name *block_name(struct carrier *c, const struct addr *addr);

/* What an object's list `id`, OBJECT_DEPENDENCIES or OBJECT_DEPENDS_ON, names. */
struct names names_listed(struct carrier *c, struct arena *scratch,
			  const struct object *object, uint32_t id);

/* What that list of `before` must become, if the object is now `after`. */
struct dues dues_of(struct carrier *c, struct arena *scratch,
		    const struct object *before, const struct object *after,
		    uint32_t id);

/* Whether `other` would do as well, since the pairs cannot tell them apart. */
bool may_stand_in(struct carrier *c, const struct due *due,
		  const struct name *other);

/* Whether a due may be met in several ways at once, as its module was split. */
bool is_open_ended(const struct carrier *c, const struct due *due);

#endif
