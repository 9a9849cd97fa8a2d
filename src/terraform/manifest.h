#ifndef TF_TERRAFORM_MANIFEST_H
#define TF_TERRAFORM_MANIFEST_H

#include "move/redirect.h"
#include "terraform/directory.h"

/* What `init` would install for edited code, given to a stage without it. */

/*
 * Give the stage a modules.json, which says where each module's code is. It is
 * the user's, with paths that lead into the mirror. With `code`, it also has
 * what `init` would add for that: every local call, and the downloads under the
 * names that `moves` give their calls. So a renamed module needs no network.
 */
int manifest_stage(struct directory *directory, const struct folder *code,
		   const struct redirects *moves);

/*
 * The same with `code`, which has taken over the calls among `blocks` from
 * `lender`, and so gets their downloads.
 */
int manifest_stage_borrowed(struct directory *directory,
			    const struct folder *code,
			    const struct directory *lender,
			    const struct map *blocks);

/*
 * In lock.c. A root that takes over blocks needs their providers, in the
 * versions that wrote their objects.
 */

#define LOCK_FILE ".terraform.lock.hcl"

/*
 * Let the plans on the directory's stage use the lender's providers too, with
 * no `init`.
 */
int lock_borrow(const struct directory *directory,
		const struct directory *lender);

/*
 * The directory's lock file, with the lender's entries for the providers that
 * it lacks and `configuration` names. That is JSON from plans, or absent for
 * all. Absent if it lacks none.
 */
struct str lock_merged(const struct directory *directory,
		       const struct directory *lender,
		       struct str configuration);

#endif
