#ifndef TF_JSON_TEXT_H
#define TF_JSON_TEXT_H

#include "base/buf.h"

/* JSON as text: strings, white space, and helpers for writing it by hand. */

/*
 * The text of a scanned string, given with its quotes. It may point into
 * `raw`. A lone surrogate comes out as invalid UTF-8, so that distinct strings
 * stay distinct and unicode_is_valid() can refuse them.
 */
struct str json_decode(struct arena *arena, struct str raw);

/*
 * The same for any text, given without quotes. A backslash that starts no valid
 * escape is kept.
 */
struct str json_unescape(struct arena *arena, struct str body);

/* The decoded text if `raw` is a string; otherwise absent. */
struct str json_string_of(struct arena *arena, struct str raw);

/* Append `text` as a JSON string that is safe to show on a terminal. */
void json_quote(struct buf *out, struct str text);

/* Append `text` as a JSON string, byte for byte as Terraform spells it. */
void json_quote_as_go(struct buf *out, struct str text);

/* The span of the value at the start of scanned text. */
struct str json_first_span(struct str text);

/* Append a scanned value without the white space between its tokens. */
void json_compact(struct buf *out, struct str raw);

/* Append compact JSON, indented as Terraform does it. */
void json_indent(struct buf *out, struct str compact, struct str newline);

/* Whether a scanned value is absent, null, or an empty array or object. */
bool json_is_empty(struct str raw);

/* Append a comma, unless a container has just been opened. */
void json_separate(struct buf *out);

/* Append a comma if one is due, then `"name":`. The name needs no escapes. */
void json_member(struct buf *out, const char *name);

#endif
