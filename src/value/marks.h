#ifndef TF_VALUE_MARKS_H
#define TF_VALUE_MARKS_H

#include "value/value.h"

/* Whether Terraform has marked any of the source's values as sensitive. */
bool has_marks(const struct value_source *source);

/* Set VALUE_SECRET on those parts of `root`, the source's tree. */
void flag_marked(struct arena *scratch, const struct value_source *source,
		 struct json *root);

#endif
