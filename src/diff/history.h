#ifndef TF_DIFF_HISTORY_H
#define TF_DIFF_HISTORY_H

#include "diff/names.h"
#include "diff/survey.h"

/*
 * What became of each old block and module, inferred from the pairs alone.
 * Providers and dependencies name those, so their checks need this.
 *
 * What a name refers to depends on where it is used. In the list of an object
 * in module.app[0], module.app.aws_vpc.main is the VPC of module.app[0] only.
 * In the root module, it is the VPCs of all instances of module.app. So a name
 * is looked up together with an old module instance, its scope.
 */

/*
 * Where one old module instance went. If module.a[0].t.x and module.a[0].t.y
 * are now in module.b["k"], then module.a[0] went to module.b.
 */
struct departure {
	const struct state_module *module;
	/*
	 * Whether anything shows where. Identical instances do not, since they
	 * may be paired wrongly.
	 */
	bool is_known;
	/* The call that now has its contents; NULL for the root. */
	const struct name *to;
	/* Its contents went to different places, or may have. */
	bool is_disputed;
};

/* What a name refers to in one scope. */
struct meaning {
	/*
	 * The instances of the block, or those inside the call. One stands for
	 * all that went to the same block and are in the same identical set, or
	 * in none.
	 */
	VEC(const struct instance_pair *) pairs;
	/* For a call: its module instances. */
	VEC(const struct departure *) modules;
};

struct history {
	struct arena *arena;
	const struct instance_pairs *pairs;
	struct catalog *catalog;
	/* For meaning_of(), for has_reached(), and by old module instance. */
	struct map meanings, arrivals, departures;
	/* Some instance changed its block; a new key alone does not count. */
	bool any_moved;
};

struct history *history_of(struct arena *arena, const struct route *route);

/* The result is never NULL, but may be empty. */
const struct meaning *meaning_of(const struct history *h,
				 const struct state_module *scope,
				 const struct name *name);

/*
 * Whether anything from `origin` is now in `place`. The origin is an old module
 * instance or the name of an old call, and the place a call; or the origin is
 * an identical set, and the place a block.
 */
bool has_reached(const struct history *h, const void *origin,
		 const struct name *place);

#endif
