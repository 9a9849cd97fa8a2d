#ifndef TF_DIFF_EDGES_H
#define TF_DIFF_EDGES_H

#include "diff/history.h"

/*
 * The check of dependencies that tfstate-diff --pushable makes, and what its
 * files share. The comment at the top of edges.c has a worked example.
 */

/* In edges.c. */

/*
 * Refuse unless each object's dependencies are its old ones, renamed as the
 * moves require. A dependency may be missing only if it would close a cycle,
 * and the moves may leave no new cycle. In a transfer, a dependency on
 * something that did not come along to the destination may be missing too.
 *
 * Every pair of the route must have both instances, with the same content.
 */
int edges_check(const struct route *route, struct error *err);

/* In carried.c. What an old list of dependencies must be in the new state. */

/* One name that a new list must have, and what may stand in for that name. */
struct want {
	struct name *name;
	/* Set if the old name referred to some object of the old state. */
	bool has_object;
	/*
	 * Set if that object is one of several identical ones: their set. The
	 * block of any of them would do.
	 */
	const void *identical;
	/*
	 * If the old name referred to no object, but is inside a module
	 * instance that the old state has: that name, the call in it, and where
	 * that module instance went.
	 */
	const struct name *absent, *call;
	const struct departure *went;
};

VEC_TYPE(wants, struct want);

/* What the list `id` of `before` must become, if that object is now `after`. */
struct wants wanted_names(const struct history *h, struct arena *scratch,
			  const struct object *before,
			  const struct object *after, uint32_t id);

/*
 * Whether `other` would do as well as the wanted name, because the pairs cannot
 * tell which of the two is right.
 */
bool may_stand_in(const struct history *h, const struct want *want,
		  const struct name *other);

/* Whether a module instance may have gone to several places. */
static inline bool is_unclear(const struct departure *went)
{
	return !went->is_known || went->is_disputed;
}

/*
 * In cycles.c. Questions about cycles among the dependencies of the new state.
 */

/* The graph of those dependencies. Its vertices are the names without keys. */
struct ordering {
	struct arena *arena;
	struct catalog *catalog;
	/* The set of edges, and the cached results of would_close_cycle(). */
	struct map edges, answers;
	struct names queue;
	size_t searches;
	/* Steps taken so far, by these functions and by their caller. */
	size_t work;
};

/*
 * Past this much work every search gives up, and the check fails rather than
 * running for hours.
 */
#define MAX_CHECKING_WORK 200000000

struct ordering *ordering_new(const struct history *h);

/* Whether a dependency of `owner` on `needed` would close a cycle. */
bool would_close_cycle(struct ordering *o, const struct name *owner,
		       struct name *needed);

/*
 * A block that instances moved to and that is in a cycle of "dependencies"; or
 * NULL. Call this only once, since it uses up the counts of edges.
 */
const struct name *find_new_cycle(struct ordering *o);

#endif
