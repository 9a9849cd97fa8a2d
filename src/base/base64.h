#ifndef TF_BASE_BASE64_H
#define TF_BASE_BASE64_H

#include "base/buf.h"

/* Base64 with the standard alphabet and padding, as Terraform writes it. */

/* Append the encoding of `bytes`. */
void base64_add(struct buf *out, struct str bytes);

/*
 * Decode `encoded`: "aGk=" gives "hi". Absent unless it is padded base64 and
 * the result is only printable ASCII and white space.
 */
struct str base64_text(struct arena *arena, struct str encoded);

#endif
