#ifndef TF_TERRAFORM_LOCK_H
#define TF_TERRAFORM_LOCK_H

#include "terraform/directory.h"

/*
 * A root that takes over blocks needs their providers, in the versions that
 * wrote their objects.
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
