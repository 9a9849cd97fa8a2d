#ifndef TF_REGEX_H
#define TF_REGEX_H

#include "base/error.h"

struct regex;

/*
 * Compile a PCRE2 pattern for UTF-8 text; `whole` anchors it at both ends.
 * It lives in `arena`. On a bad pattern, `err` points into it: return NULL.
 */
struct regex *regex_compile(struct arena *arena, struct str pattern, bool whole,
			    struct error *err);

size_t regex_group_count(const struct regex *regex);

/* Text that starts whatever a valid pattern matches whole; it may be empty. */
struct str regex_literal_start(struct arena *arena, struct str pattern);

/* 1 for a match, 0 for none, -1 if the work passed its bound. */
int regex_match(struct regex *regex, struct str subject);

/* Group `n` of the last match, within `subject`; absent if it took no part. */
struct str regex_group(const struct regex *regex, struct str subject, size_t n);

/*
 * Check a replacement as users write it (\1, $1, ${name}, \U...\E) and give
 * it back in the form that regex_replace() takes. Absent on error.
 */
struct str regex_replacement(struct arena *arena, const struct regex *regex,
			     struct str text, struct error *err);

/* Append the substitution; false if the work or the result passed its bound. */
bool regex_replace(struct regex *regex, struct str subject,
		   struct str replacement, bool global, struct buf *out);

#endif
