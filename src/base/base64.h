#ifndef TF_BASE_BASE64_H
#define TF_BASE_BASE64_H

#include "base/buf.h"

void base64_add(struct buf *out, struct str bytes);

/* The ASCII text that `encoded` is the padded base64 of; absent if it is no such thing. */
struct str base64_text(struct arena *arena, struct str encoded);

#endif
