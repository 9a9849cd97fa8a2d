#ifndef TF_EMIT_REMOVAL_H
#define TF_EMIT_REMOVAL_H

#include "record/read.h"

/*
 * A removed block takes no key. So one instance is forgotten by two blocks,
 * which move it to a name that is not declared and then remove that name:
 *
 *   moved   { from = t.web[1], to = t.web_forgotten_5e0c9a41b7[1] }
 *   removed { from = t.web_forgotten_5e0c9a41b7 ... }
 */

/* A hash of all the forgets, so that other sets of records get other names. */
uint64_t removals_salt(struct arena *arena, const struct changes *changes);

/*
 * Where `from` goes to be forgotten: a temporary name in the root module, with
 * the same key. All instances of one resource or call get the same name.
 */
struct addr removal_address(struct arena *arena, const struct addr *from,
			    uint64_t salt);

/* A name that no configuration declares, such as web_forgotten_5e0c9a41b7. */
struct str spare_name(struct arena *arena, struct str name, const char *purpose,
		      uint64_t hash);

/* Whether no step of the address has a key, so a removed block can name it. */
bool has_no_keys(const struct addr *addr);

#endif
