#ifndef TF_MIGRATE_TERRAGRUNT_H
#define TF_MIGRATE_TERRAGRUNT_H

#include "migrate/directory.h"

/*
 * Ask Terragrunt, the directory's program, how it would run a plan of this unit,
 * and have the directory do that itself. Through Terragrunt, the rehearsal's
 * environment would reach the unit's dependencies and its hooks too.
 */
int terragrunt_enter(struct arena *arena, struct directory *directory,
		     struct error *err);

#endif
