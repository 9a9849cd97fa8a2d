#ifndef TF_VALUE_SECRET_TEXT_H
#define TF_VALUE_SECRET_TEXT_H

#include "base/buf.h"

/* Secrets inside a longer text: a URL, a script, or a file of JSON or YAML. */

typedef void secret_sink(void *context, struct str secret);

/*
 * Whether `text` holds something that is plainly a secret, such as the password
 * of a URL or what follows `token=`. `sink` may be NULL. Otherwise it is called
 * with each find that is surely the secret itself, and not just the name of the
 * place where a secret is stored.
 */
bool text_gives_secret_away(struct str text, secret_sink *sink, void *context);

/*
 * `text` with one layer of JSON escapes (\n), or of URL escapes (%40), undone.
 * Absent if the text has no backslash, or no "%"; with `plus_is_space`, if it
 * has no "+".
 */
struct str undo_backslashes(struct arena *scratch, struct str text);
struct str undo_percents(struct arena *scratch, struct str text,
			 bool plus_is_space);

/*
 * Whether `text` has none of the bytes that the functions above look for, so
 * that they would find nothing and undo nothing. Most values and names are bare,
 * and this one pass is quicker than theirs.
 */
bool text_is_bare(struct str text);

#endif
