#ifndef TF_CONFIG_TFVARS_H
#define TF_CONFIG_TFVARS_H

#include "config/config.h"

/* Files of values for a root's variables: .tfvars and .tfvars.json. */

bool is_tfvars_name(const char *name);

/* Whether Terraform reads a file of this name without being told to. */
bool tfvars_is_automatic(const char *name);

/* Those in a directory, absolute, and in the order in which Terraform reads them. */
struct strings tfvars_in(struct arena *arena, const char *directory);

/* Put absolute paths in that order. */
void tfvars_sort(struct strings *paths);

/* Add the names of the variables that a file sets. It has none if it does not parse. */
void tfvars_add_names(struct arena *arena, const char *path, struct map *names);

/*
 * The file's tree, read once. For JSON, its children are the object's items. It is NULL
 * also for JSON that the native syntax lacks, such as "\/", so a guard must use the names.
 */
const struct hcl *tfvars_tree(const struct config *config, const char *path);

/* The attribute or JSON member with which a file, a call or a test's `variables` sets `name`; or NULL. */
const struct hcl *setting_in(struct arena *scratch, const struct hcl *body,
			     struct str name);

/* The expression that such a setting gives. */
static inline const struct hcl *setting_value(const struct hcl *setting)
{
	return hcl_child(setting, hcl_is(setting, HCL_ITEM, NULL));
}

struct setting {
	const struct hcl *node;
	const struct folder *folder; /* in which its value is read */
};

VEC_TYPE(settings, struct setting);

/* All that set a variable: calls, tests and the .tfvars files of a root. */
struct settings variable_settings(struct arena *arena,
				  const struct config *config,
				  const struct declaration *variable);

#endif
