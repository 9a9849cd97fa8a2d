#ifndef TF_VALUE_SECRET_NAMES_H
#define TF_VALUE_SECRET_NAMES_H

#include "json/outline.h"
#include "value/value.h"

/*
 * Secrets that their names give away. Terraform before 1.8 did not store the
 * providers' marks, so a state cannot be trusted to list its secrets.
 */

/* Whether a value under this name is a secret, as under DB_PASSWORD. */
bool is_secret_name(struct str name);

/* The two halves of a pair such as {"name": "DB_PASSWORD", "value": ...}. */
bool is_pair_label(struct str name);
bool is_pair_value(struct str name);

/* Whether the type exists to hold a secret, or even to make one. */
bool type_holds_secret(struct str resource_type);
bool type_makes_secret(struct str resource_type);

/* Set VALUE_SECRET on all that the names within `root` give away. */
void flag_named(struct arena *scratch, struct json *root,
		struct str resource_type);

/* Whether flag_named() may flag the value under this name, whatever the type. */
bool is_telltale_name(struct str name);

/*
 * Whether one of those values could be, or hold, a part of `text`. `noticed`
 * outlines an object with is_telltale_name(). This errs towards true.
 */
bool may_name_part_of(const struct outline *noticed, struct str text);

#endif
