#ifndef TF_HCL_TOKENS_H
#define TF_HCL_TOKENS_H

#include "base/cursor.h"

/*
 * HCL's comments and identifiers, for all that reads code or an address. Each
 * function steps over one and returns it. The result is empty if none is next.
 */

/* A # or // comment without its line break, or a closed block comment. */
struct str consume_comment(struct cursor *c);

struct str consume_identifier(struct cursor *c);

/* The same, but a digit or a dash may come first too. */
struct str consume_name_characters(struct cursor *c);

#endif
