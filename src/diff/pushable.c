#include "diff/pushable.h"

#include "diff/edges.h"

static void check_serial(int64_t before, int64_t after, bool any_moved,
			 struct error *err)
{
	if (after == before ? !any_moved
			    : after > before && after - 1 == before)
		return;
	if (after > before)
		error_refuse(
			err,
			"the serial rose from %lld to %lld, so a push could "
			"overwrite someone else's write; pass --keep-serial to "
			"every tfstate-rekey after the first",
			(long long)before, (long long)after);
	else
		error_refuse(
			err,
			"the serial went from %lld to %lld, and a push needs it "
			"one higher; leave --keep-serial out of the first "
			"tfstate-rekey, and name the old state first",
			(long long)before, (long long)after);
}

int pushable_check(const struct pairing *pairing, bool any_moved,
		   struct error *err)
{
	check_serial(state_serial(pairing->states[BEFORE]),
		     state_serial(pairing->states[AFTER]), any_moved, err);
	if (edges_check(pairing, err) < 0)
		err->hint =
			"check failed; do not push the new state, but make it "
			"again from a fresh pull, with tfstate-rekey alone";
	return error_status(err);
}
