#ifndef TF_MOVE_SUBSTITUTE_H
#define TF_MOVE_SUBSTITUTE_H

#include "move/set.h"

/* Checks --replace-provider and --retype against the providers of a state. */

/*
 * Count the instances that get another provider. Refuse a substitution that
 * matches no instance, and warn of a new type that the instance's provider is
 * unlikely to have.
 */
int substitutions_settle(const struct moves *moves,
			 struct relocation *relocation, struct error *err);

/* Whether an instance that is kept gets another provider. */
bool is_substituted(const struct relocation *relocation, struct arena *scratch,
		    const struct instance *instance);

#endif
