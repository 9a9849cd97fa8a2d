#ifndef TF_EMIT_REMOVAL_H
#define TF_EMIT_REMOVAL_H

#include "record/read.h"

/*
 * A removed block takes no key. So one instance is forgotten by two blocks: it is
 * moved to a name that is not declared, and that name is removed.
 */

/* What keeps those names apart from the names made for other records. */
uint64_t removals_salt(struct arena *arena, const struct changes *changes);

/* Where `from` goes to be forgotten. Its siblings go to the same whole. */
struct addr removal_address(struct arena *arena, const struct addr *from,
			    uint64_t salt);

/* A name that no configuration declares, such as web_forgotten_5e0c9a41b7. */
struct str spare_name(struct arena *arena, struct str name, const char *purpose,
		      uint64_t hash);

/* Whether a removed block can name it as it is. */
bool has_no_keys(const struct addr *addr);

#endif
