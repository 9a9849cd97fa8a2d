#ifndef TF_DECIMAL_H
#define TF_DECIMAL_H

#include "base/buf.h"

/*
 * Exact work on numbers of any length, written as -?D+(.D+)?([eE][+-]?D+)?.
 * The caller has checked that form.
 */

/* Whether `text` is a whole number that fits; if so, store it. */
bool decimal_to_int(struct str text, int64_t *value);

/* Append the one spelling of this value: without exponent, if that is short. */
void decimal_normalize(struct buf *out, struct str text);

#endif
