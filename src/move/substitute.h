#ifndef TF_MOVE_SUBSTITUTE_H
#define TF_MOVE_SUBSTITUTE_H

#include "move/set.h"

/*
 * Count the instances that get another provider. Refuse a substitution that fits
 * none, and warn of a new type that the instance's provider is unlikely to have.
 */
int substitutions_settle(const struct moves *moves,
			 struct relocation *relocation, struct error *err);

/* Whether an instance that is kept gets another provider. */
bool is_substituted(const struct relocation *relocation, struct arena *scratch,
		    const struct instance *instance);

#endif
