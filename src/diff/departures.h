#ifndef TF_DIFF_DEPARTURES_H
#define TF_DIFF_DEPARTURES_H

#include "base/map.h"
#include "diff/pairing.h"

/*
 * Where the contents of each old module instance went, inferred from the
 * pairing alone. If module.a[0].t.x and module.a[0].t.y are now in
 * module.b["k"], then module.a[0] went to module.b. The keys of the new modules
 * are ignored, because the addresses of providers and dependencies have no
 * module keys.
 */

/*
 * Where one old module instance went. Identical instances may be paired
 * wrongly, so they are no evidence for `to`.
 */
struct departure {
	/*
	 * Where its contents went, keeping their relative addresses; NULL if
	 * nothing shows that.
	 */
	const struct module *to;
	/*
	 * Its contents went to different places, or may have, or `to` is NULL.
	 */
	bool is_unclear;
};

struct departures {
	const struct pairing *pairing;
	/* One for each module of the old state. */
	struct departure *by_position;
	/*
	 * The sets behind module_reached() and call_reached(), and behind
	 * call_is_kept().
	 */
	struct map arrivals, kept_calls;
	struct buf name, key;
};

struct departures *departures_find(struct arena *arena,
				   const struct pairing *pairing);

/* Whether anything that was in `from` is now under the call `to`. */
bool module_reached(struct departures *d, const struct state_module *from,
		    const struct module *to);

/* The same for any instance of the call `from`. */
bool call_reached(struct departures *d, const struct module *from,
		  const struct module *to);

/*
 * Whether some managed instance within the old call is still in the same
 * module, keys aside. Identical instances do not count.
 */
bool call_is_kept(struct departures *d, const struct module *call);

#endif
