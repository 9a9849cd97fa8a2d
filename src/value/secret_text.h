#ifndef TF_VALUE_SECRET_TEXT_H
#define TF_VALUE_SECRET_TEXT_H

#include "base/buf.h"

/* Secrets inside a longer text: a URL, a script, or a file of JSON or YAML. */

typedef void secret_sink(void *context, struct str secret);

/*
 * Whether `text` holds something that is plainly a secret, such as the password
 * of a URL or what follows `token=`. If there is a sink, it is given each one
 * that is surely the secret itself, and not the name of a place that has one.
 */
bool text_gives_secret_away(struct str text, secret_sink *sink, void *context);

/* `text` with one layer of such escapes undone; absent if it has none. */
struct str undo_backslashes(struct arena *scratch, struct str text);
struct str undo_percents(struct arena *scratch, struct str text,
			 bool plus_is_space);

#endif
