/*
 * Makes a lineage in the form of a UUID. It is a hash of the origins' lineages
 * and serials and of the new addresses, so that a run can be repeated.
 *
 * Its declarations are in shared.h.
 */

#include "rewrite/shared.h"

#include <inttypes.h>

struct digest {
	uint64_t high, low;
};

static void digest_add(struct digest *digest, struct str text)
{
	digest->high = hash_mix(digest->high, str_hash(text));
	digest->low = hash_mix(digest->low, digest->high);
}

const char *lineage_derive(struct arena *arena, const struct states *origins,
			   const struct relocation *relocation)
{
	const struct state *state = relocation->state;
	struct buf text = { .arena = arena };
	struct digest d = { 0 };

	VEC_EACH (const struct state *origin, *origins) {
		const struct outline *top = origin->document.top;

		text.len = 0;
		buf_add(&text, outline_get(top, TOP_LINEAGE));
		buf_add(&text, outline_get(top, TOP_SERIAL));
		digest_add(&d, buf_str(&text));
	}
	for (size_t i = 0; i < state->instance_count; i++) {
		struct addr addr = relocated(relocation, &state->instances[i]);

		if (relocation->is_forgotten[i])
			continue;
		text.len = 0;
		addr_format(&text, &addr);
		digest_add(&d, buf_str(&text));
	}
	return arena_printf(arena,
			    "%08" PRIx64 "-%04" PRIx64 "-%04" PRIx64
			    "-%04" PRIx64 "-%012" PRIx64,
			    d.high >> 32, d.high >> 16 & 0xffff,
			    d.high & 0xffff, d.low >> 48, d.low << 16 >> 16);
}
