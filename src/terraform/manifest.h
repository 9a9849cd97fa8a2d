#ifndef TF_TERRAFORM_MANIFEST_H
#define TF_TERRAFORM_MANIFEST_H

#include "config/config.h"
#include "move/redirect.h"
#include "terraform/directory.h"

/*
 * Give the stage a modules.json, which says where each module's code is. It is
 * the user's, with paths that lead into the mirror. With `code`, it also has
 * what `init` would add for that: every local call, and the downloads under the
 * names that `moves` give their calls. So a renamed module needs no network.
 */
int manifest_stage(const struct directory *directory, const struct folder *code,
		   const struct redirects *moves);

/*
 * The same with `code`, which has taken over the calls among `blocks` from
 * `lender`, and so gets their downloads.
 */
int manifest_stage_borrowed(const struct directory *directory,
			    const struct folder *code,
			    const struct directory *lender,
			    const struct map *blocks);

/*
 * The directories of the stage's modules, the root's too, as mirror.h takes
 * them.
 */
struct strings manifest_modules(const struct directory *directory);

#endif
