#ifndef TF_TERRAFORM_TERRAGRUNT_H
#define TF_TERRAFORM_TERRAGRUNT_H

#include "terraform/directory.h"

/*
 * Ask Terragrunt, the directory's program, how it would run a plan of this unit,
 * and have the directory do that itself. Through Terragrunt, the rehearsal's
 * environment would reach the unit's dependencies and its hooks too.
 */
int terragrunt_enter(struct directory *unit);

/* A unit's `source`, worked out; empty if it has none, and absent if Terragrunt fails. */
struct str terragrunt_source(struct runner *runner, const char *unit);

/* The program that Terragrunt runs, unless a unit names another. */
const char *terragrunt_binary(struct arena *arena,
			      const struct strings *environment);

#endif
