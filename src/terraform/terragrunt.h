#ifndef TF_TERRAFORM_TERRAGRUNT_H
#define TF_TERRAFORM_TERRAGRUNT_H

#include "terraform/remote_state.h"

/*
 * Ask Terragrunt, the directory's program, how it would run a plan of this
 * unit, and have the directory do that itself. Through Terragrunt, the
 * rehearsal's environment would reach the unit's dependencies and its hooks
 * too.
 */
int terragrunt_enter(struct directory *unit);

/* Do that again, with the stand-ins' outputs for those of its dependencies. */
int terragrunt_enter_with(struct directory *unit,
			  const struct stand_ins *stand_ins);

/*
 * A unit's `source`, worked out; empty if it has none, and absent if Terragrunt
 * fails.
 */
struct str terragrunt_source(struct runner *runner, const char *unit);

/* The program that Terragrunt runs, unless a unit names another. */
const char *terragrunt_binary(struct arena *arena,
			      const struct strings *environment);

#endif
