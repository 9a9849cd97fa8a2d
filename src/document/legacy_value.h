#ifndef TF_DOCUMENT_LEGACY_VALUE_H
#define TF_DOCUMENT_LEGACY_VALUE_H

#include "json/tree.h"

/* Values of a format-3 state, as compact JSON in Terraform 0.12's spelling. */

/* Members come out sorted. */
void legacy_add_value(struct buf *out, struct arena *scratch,
		      struct json *value);

/* A base64 string of the JSON of `meta`. */
void legacy_add_private(struct buf *out, struct arena *scratch,
			struct json *meta);

/* The root's outputs, which may be NULL, each typed from its value. */
void legacy_add_outputs(struct buf *out, struct arena *scratch,
			struct json *outputs);

#endif
