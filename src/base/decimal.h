#ifndef TF_DECIMAL_H
#define TF_DECIMAL_H

#include "base/buf.h"

struct cursor;

/*
 * Exact work on numbers of any length, written as -?D+(.D+)?([eE][+-]?D+)?.
 * The caller has checked that form.
 */

/*
 * Whether `text` is an integer that fits, as 12 and 1.2e1 are; if so, store it.
 */
bool decimal_to_int(struct str text, int64_t *value);

/*
 * Append a spelling that is the same for equal values: 1.50 and 15e-1 both give
 * 1.5. It has an exponent only if it would otherwise need hundreds of zeros. A
 * number with an exponent beyond a billion is copied as it is.
 */
void decimal_normalize(struct buf *out, struct str text);

/*
 * Step over a number as HCL writes it, and return it. A digit must be next. A
 * "." or an "e" that has no digits after it is not part of the number.
 */
struct str decimal_consume(struct cursor *c);

#endif
