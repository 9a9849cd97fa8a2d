#ifndef TF_DOCUMENT_UPGRADE_H
#define TF_DOCUMENT_UPGRADE_H

#include "document/document.h"
#include "json/tree.h"

/* Reading the states of Terraform 0.11 and earlier. */

/*
 * Convert a state of format 3 to the format-4 text that Terraform 0.12 would
 * make of it. Unlike 0.12, it keeps "terraform_version", and a state on one
 * line stays on one line. Absent on error.
 */
struct str upgrade_state(struct arena *arena, const struct document *document,
			 struct error *err);

/* In legacy_value.c. These append compact JSON, as Terraform 0.12 spells it. */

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
