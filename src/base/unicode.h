#ifndef TF_UNICODE_H
#define TF_UNICODE_H

#include "base/buf.h"
#include "base/cursor.h"

/* UTF-8 text, treated as Terraform, HCL and Go treat it. */

/*
 * Step over one character and return its code point. At invalid UTF-8, step
 * over one byte and return -1.
 */
int32_t unicode_next(struct cursor *c);

/* Append UTF-8. A surrogate is encoded too, and is then not valid. */
void unicode_add(struct buf *out, int32_t code);

bool unicode_is_valid(struct str s);

/* Characters in `s`, and the terminal columns that they fill. */
size_t unicode_length(struct str s);
size_t unicode_width(struct str s);

/* Normal form C. Invalid UTF-8 comes back as it is. May point into `s`. */
struct str unicode_nfc(struct arena *arena, struct str s);

/* One-to-one case mapping, as Terraform's lower() and upper() do. */
struct str unicode_lower(struct arena *arena, struct str s);
struct str unicode_upper(struct arena *arena, struct str s);

/*
 * Whether `s` equals the lower-case ASCII `word` if case is ignored, in the way
 * that Go's JSON decoder matches field names.
 */
bool unicode_folds_to(struct str s, struct str word);

/* What Go calls printable, and what HCL allows in an identifier. */
bool unicode_is_printable(int32_t code);
bool unicode_starts_name(int32_t code);
bool unicode_continues_name(int32_t code);

/*
 * Append `s` so that it is safe on a terminal: unprintable characters become
 * \uXXXX or \UXXXXXXXX, and invalid bytes \xXX.
 */
void unicode_add_visible(struct buf *out, struct str s);

#endif
