#ifndef TF_DOCUMENT_UPGRADE_H
#define TF_DOCUMENT_UPGRADE_H

#include "document/document.h"

/* Reading the states of Terraform 0.11 and earlier. */

/*
 * Convert a state of format 3 to the format-4 text that Terraform 0.12 would
 * make of it. Unlike 0.12, it keeps "terraform_version", and a state on one
 * line stays on one line. Absent on error.
 */
struct str upgrade_state(struct arena *arena, const struct document *document,
			 struct error *err);

#endif
