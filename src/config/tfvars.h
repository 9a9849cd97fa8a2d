#ifndef TF_CONFIG_TFVARS_H
#define TF_CONFIG_TFVARS_H

#include "config/config.h"

/*
 * What sets a variable: .tfvars and .tfvars.json files, and also module calls
 * and tests.
 */

bool is_tfvars_name(const char *name);

/* Whether Terraform reads a file of this name without being told to. */
bool tfvars_is_automatic(const char *name);

/*
 * The absolute paths of a directory's .tfvars files, in the order in which
 * Terraform reads them: by name, with the *.auto.tfvars last.
 */
struct strings tfvars_in(struct arena *arena, const char *directory);

/* Put absolute paths in that order. */
void tfvars_sort(struct strings *paths);

/*
 * Add the names of the variables that a file sets. If it cannot be read or
 * parsed, fail: it may then set any.
 */
int tfvars_add_names(struct arena *arena, const char *path, struct map *names,
		     struct error *err);

/*
 * The file's tree, which is cached; NULL if the file is empty, or cannot be read
 * or parsed. For JSON, the children are the object's items.
 *
 * Valid JSON that HCL's native syntax lacks, such as "\/", also gives NULL. So
 * a safety check must use tfvars_add_names() instead.
 */
const struct hcl *tfvars_tree(const struct config *config, const char *path);

/*
 * The attribute or JSON member with which a file, a call or a test's
 * `variables` sets `name`; or NULL.
 */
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

/* Every place that sets a variable: calls, tests and a root's .tfvars files. */
struct settings variable_settings(struct arena *arena,
				  const struct config *config,
				  const struct declaration *variable);

#endif
