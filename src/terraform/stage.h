#ifndef TF_TERRAFORM_STAGE_H
#define TF_TERRAFORM_STAGE_H

#include "terraform/call.h"

/*
 * Where a directory is planned against private copies of its states. That is in
 * the mirror, where an override file points Terraform at a local backend, and
 * with a data directory of our own. So neither the user's files nor the real
 * backend are touched.
 */

/*
 * Set it up for the workspace's directory, if that is not done, and queue its
 * init.
 */
int stage_prepare(struct workspace *workspace);

/* Give the stage a unit's null inputs, as they are now. */
int stage_put_inputs(const struct directory *directory);

/* For the files of terraform/: a call that runs there. */
struct call stage_call(struct workspace *workspace, enum verb verb);

/*
 * The file in which the stage keeps that workspace's state, for which it makes
 * room.
 */
const char *stage_state_path(const struct workspace *workspace);

/*
 * Queue `terraform validate` in the mirror, for a directory with no state. If
 * need be, it is initialised there with no backend, and from the directory
 * `providers` unless that is NULL.
 */
void stage_validate(struct workspace *workspace, const char *providers);

#endif
