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

/* The file's tree, which for JSON has an object's items as its children; NULL if it does not parse. */
const struct hcl *tfvars_parse(struct arena *arena, const char *path);

/* The same, read once. */
const struct hcl *tfvars_tree(const struct config *config, const char *path);

/* The attribute or JSON member with which a file, a call or a test's `variables` sets `name`; or NULL. */
const struct hcl *setting_in(struct arena *scratch, const struct hcl *body,
			     struct str name);

/* The expression that such a setting gives. */
static inline const struct hcl *setting_value(const struct hcl *setting)
{
	return hcl_child(setting, hcl_is(setting, HCL_ITEM, NULL));
}

#endif
