#ifndef TF_DOCUMENT_UPGRADE_H
#define TF_DOCUMENT_UPGRADE_H

#include "document/document.h"

/*
 * The format-4 text that Terraform 0.12 makes of a format-3 document, but with
 * its version stamp, and on one line if it was. Absent on error.
 */
struct str upgrade_state(struct arena *arena, const struct document *document,
			 struct error *err);

#endif
