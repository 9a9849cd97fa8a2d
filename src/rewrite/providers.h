#ifndef TF_REWRITE_PROVIDERS_H
#define TF_REWRITE_PROVIDERS_H

#include "base/map.h"
#include "move/relocation.h"

/* The new spellings of provider addresses: with another source, or in a renamed module. */
struct provider_renames {
	struct arena *arena;
	const struct relocation *relocation;
	struct map by_raw;
	struct map calls; /* made when first needed */
};

struct provider_renames
provider_renames_new(struct arena *arena, const struct relocation *relocation);

/*
 * The raw JSON that replaces a stored provider address; `raw` itself if none.
 * Only an object that `moves` is given the provider of a module that lives on.
 */
struct str provider_renamed(struct provider_renames *renames, struct str raw,
			    bool moves);

enum provider_merge {
	PROVIDERS_FIT,
	CONFIGURATIONS_DIFFER, /* of one provider, such as two aliases */
	PROVIDERS_DIFFER,
};

/* Whether two objects, once moved, can be instances of one resource. */
enum provider_merge providers_merge(struct provider_renames *renames,
				    const struct object *a,
				    const struct object *b);

#endif
