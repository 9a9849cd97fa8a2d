#ifndef TF_CONFIG_TFVARS_H
#define TF_CONFIG_TFVARS_H

#include "base/map.h"

/* Add the names of the variables that a .tfvars or .tfvars.json file sets. It has none if it does not parse. */
void tfvars_add_names(struct arena *arena, const char *path, struct map *names);

/* Whether Terraform reads a file of this name without being told to. */
bool tfvars_is_automatic(const char *name);

#endif
