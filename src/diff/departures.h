#ifndef TF_DIFF_DEPARTURES_H
#define TF_DIFF_DEPARTURES_H

#include "base/map.h"
#include "diff/pairing.h"

/*
 * Where the contents of the old modules went, judged from the pairs alone.
 * Keys are left out of the new modules, as providers and dependencies do.
 */

/* Of one old module instance. Twins may be mispaired, so they do not count. */
struct departure {
	/* Where its contents went, keeping their places within it; or NULL. */
	const struct module *to;
	bool is_unclear; /* they went different ways, or nothing shows it */
};

struct departures {
	const struct pairing *pairing;
	struct departure *by_position;
	struct map arrivals, kept_calls;
	struct buf name, sign;
};

struct departures *departures_find(struct arena *arena,
				   const struct pairing *pairing);

/* Whether anything that was in `from` is now under the call `to`. */
bool module_reached(struct departures *d, const struct state_module *from,
		    const struct module *to);

/* The same for any instance of the call `from`. */
bool call_reached(struct departures *d, const struct module *from,
		  const struct module *to);

/* Whether a managed object within the call has stayed under its names. */
bool call_is_kept(struct departures *d, const struct module *call);

#endif
