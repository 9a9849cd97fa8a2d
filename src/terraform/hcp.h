#ifndef TF_TERRAFORM_HCP_H
#define TF_TERRAFORM_HCP_H

#include "terraform/workspace.h"

/*
 * Whether it was initialised for HCP Terraform, where each state has a name of
 * its own.
 */
bool is_hcp(const struct directory *directory);

/*
 * Queue the checks that HCP Terraform, or Terraform Enterprise, needs before a
 * rehearsal. They do nothing for another backend, and they write nothing.
 *
 * A workspace that runs remotely has variables that a rehearsal lacks, so it is
 * refused unless each is given here. If `will_push`, so is a version that it
 * would refuse.
 */
void hcp_check(struct workspace *workspace, bool will_push);

#endif
