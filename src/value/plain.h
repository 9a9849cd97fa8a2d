#ifndef TF_VALUE_PLAIN_H
#define TF_VALUE_PLAIN_H

#include "json/tree.h"

/*
 * A secret can take more forms than anyone can list. So a value that the user
 * did not ask for by name is shown only if it is plainly harmless: a number, a
 * name, a few words, an address, or a URL with no user and no query.
 */

/* Whether `value`, and every name and value inside it, is plainly harmless. */
bool value_is_plain(const struct json *value);

#endif
