/* What the name of a list, a field or an argument says about its values. */
#ifndef TF_REFACTOR_CONVERT_NOUNS_H
#define TF_REFACTOR_CONVERT_NOUNS_H

#include "base/arena.h"
#include "base/str.h"

/*
 * Sizes, types and the like, which many objects share, and which change in
 * place.
 */
bool is_list_of_settings(struct arena *scratch, struct str name);

/* Text for people, such as a description. */
bool is_free_text(struct arena *scratch, struct str name);

/* A value that two items hardly ever share, such as a hostname. */
bool is_identifying(struct arena *scratch, struct str name);

/*
 * Ids that something else hands out, which should not be copied into the code.
 */
bool is_list_of_ids(struct arena *scratch, struct str name);

#endif
