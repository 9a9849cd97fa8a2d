#ifndef TF_REGEX_H
#define TF_REGEX_H

#include "base/error.h"

/* Regular expressions, as users give them on the command line. */

struct regex;

/*
 * Compile a PCRE2 pattern for UTF-8 text; `whole` anchors it at both ends. The
 * result lives in `arena`. For a bad pattern, return NULL with an error that
 * points into `pattern`.
 */
struct regex *regex_compile(struct arena *arena, struct str pattern, bool whole,
			    struct error *err);

size_t regex_group_count(const struct regex *regex);

/*
 * A prefix of every text that a valid pattern matches in full: "aws_vpc." for
 * aws_vpc\.(a|b). It may be empty.
 */
struct str regex_literal_start(struct arena *arena, struct str pattern);

/* 1 for a match, 0 for none, -1 if PCRE2 gave up, as at a limit in bounds.h. */
int regex_match(struct regex *regex, struct str subject);

/* Group `n` of the last match, within `subject`; absent if it took no part. */
struct str regex_group(const struct regex *regex, struct str subject, size_t n);

/*
 * Check a replacement as users write it (\1, $1, ${name}, \U...\E) and give
 * it back in the form that regex_replace() takes. Absent on error.
 */
struct str regex_replacement(struct arena *arena, const struct regex *regex,
			     struct str text, struct error *err);

/*
 * Append `subject` with its first match replaced, or every match if `global`.
 * False if the work or the length of the result exceeded its limit.
 */
bool regex_replace(struct regex *regex, struct str subject,
		   struct str replacement, bool global, struct buf *out);

#endif
