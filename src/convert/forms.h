#ifndef TF_CONVERT_FORMS_H
#define TF_CONVERT_FORMS_H

#include "convert/converter.h"

/* The new code: each member's for_each, and the locals that keep the old order. */

const char *for_each_of(struct converter *c, const struct member *member);

/* References to its keys, and to its instances, in the order of the old indexes. */
const char *keys_of(struct converter *c, const struct member *member);
const char *list_of(struct converter *c, const struct member *member);

/*
 * The `locals` block that goes after the member, with LF line ends; or "". Writing
 * it may make use of more helpers, which shows in the count of `c->names`.
 */
struct str locals_after(struct converter *c, const struct member *member);

/* An expression of `folder` on one line, with its references to members rewritten. */
const char *code_of(struct converter *c, const struct folder *folder,
		    const struct hcl *node, bool as_operand);

/* `name`, with underscores added until nothing within `root` is called so. */
const char *fresh_name(struct arena *arena, const char *name,
		       const struct hcl *root);

#endif
