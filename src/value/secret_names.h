#ifndef TF_VALUE_SECRET_NAMES_H
#define TF_VALUE_SECRET_NAMES_H

#include "json/outline.h"
#include "value/value.h"

/*
 * Recognises secrets by the names that they are stored under. Terraform before
 * 1.8 did not store the providers' marks, so a state cannot be trusted to list
 * its secrets.
 */

/* Whether a value under this name is a secret, as under DB_PASSWORD. */
bool is_secret_name(struct str name);

/*
 * Whether a member could be the label, or the value, of a pair such as
 * {"name": "DB_PASSWORD", "value": "hunter2"}.
 */
bool is_pair_label(struct str name);
bool is_pair_value(struct str name);

/*
 * Whether the resource type exists to hold a secret, as aws_ssm_parameter does,
 * or even generates one, as random_password does.
 */
bool type_holds_secret(struct str resource_type);
bool type_makes_secret(struct str resource_type);

/* Set VALUE_SECRET on each value in `root` that a name shows to be a secret. */
void flag_named(struct arena *scratch, struct json *root,
		struct str resource_type);

/* Whether flag_named() may flag a value for having this name, in any type. */
bool may_name_secret(struct str name);

/*
 * Whether a value under such a name could be, or hold, a part of `text`.
 * `noticed` is the outline of an object's attributes, read with
 * may_name_secret() as its `notices`. When in doubt, this returns true.
 */
bool may_name_part_of(const struct outline *noticed, struct str text);

#endif
