#ifndef TF_REWRITE_PROVIDERS_H
#define TF_REWRITE_PROVIDERS_H

#include "base/map.h"
#include "move/relocation.h"

/*
 * The new provider addresses of a state. An address changes if
 * --replace-provider gives it another source, or if the module that configures
 * the provider moves: module.a.provider["..."] becomes
 * module.b.provider["..."].
 */

struct provider_renames {
	struct arena *arena;
	const struct relocation *relocation;
	/* From a stored address, as raw JSON, to what it becomes. */
	struct map by_raw;
	/* Each call's `struct module_fate`; made when first needed. */
	struct map calls;
};

struct provider_renames
provider_renames_new(struct arena *arena, const struct relocation *relocation);

/*
 * The raw JSON that replaces a stored provider address; `raw` itself if it does
 * not change. If the provider's module moves into one that is in use already,
 * the provider there is another configuration, and only an object that `moves`
 * is given that one.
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
