#ifndef TF_VALUE_MARKS_H
#define TF_VALUE_MARKS_H

#include "value/value.h"

/*
 * Terraform's own marks on sensitive values: sensitive_attributes in a state,
 * and before_sensitive and after_sensitive in a plan.
 */

/* Whether Terraform has marked any of the source's values as sensitive. */
bool has_marks(const struct value_source *source);

/* Set VALUE_SECRET on the marked parts of `root`, the tree of `source`. */
void flag_marked(struct arena *scratch, const struct value_source *source,
		 struct json *root);

#endif
