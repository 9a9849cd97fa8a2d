#ifndef TF_DIFF_EDGES_H
#define TF_DIFF_EDGES_H

#include "base/error.h"
#include "base/vec.h"
#include "diff/departures.h"

/*
 * The check of dependencies that tfstate-diff --pushable makes, and what its
 * files share. The comment at the top of edges.c has a worked example.
 */

/* In edges.c. */

/*
 * Refuse unless each object's dependencies are its old ones, renamed as the
 * moves require. A dependency may be missing only if it would close a cycle,
 * and the moves may leave no new cycle. With `is_transfer`, a dependency on
 * something that did not come along to the destination may be missing too.
 *
 * Every instance in `pairing` must have a partner with the same content.
 */
int edges_check(const struct pairing *pairing, bool is_transfer,
		struct error *err);

/*
 * In carried.c. What an old list of dependencies must be in the new state. This
 * is worked out from the pairing alone, and shares no code with src/rewrite,
 * which writes such lists.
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

/*
 * In cycles.c. Questions about cycles among the dependencies of the new state.
 */

/*
 * The graph of the new state's dependencies. Its vertices are names without
 * keys.
 */
struct ordering {
	struct catalog *catalog;
	/* The set of edges, and the cached results of would_close_cycle(). */
	struct map edges, answers;
	VEC(struct order_vertex) vertices; /* by the number of the name */
	VEC(size_t) queue;
	size_t searches;
	/* Steps taken so far, by these functions and by their caller. */
	size_t work;
};

/*
 * Past this much work every search gives up, and the check fails rather than
 * running for hours.
 */
#define MAX_CHECKING_WORK 200000000

struct ordering *ordering_new(struct catalog *catalog);

/* Whether a dependency of `owner` on `needed` would close a cycle. */
bool would_close_cycle(struct ordering *o, const struct name *owner,
		       const struct name *needed);

/*
 * A block that instances moved to and that is in a cycle of "dependencies"; or
 * NULL. Call this only once, since it uses up the counts of edges.
 */
const struct name *find_new_cycle(struct ordering *o);

#endif
